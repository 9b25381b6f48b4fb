//! Downloads data sets from a server on the loopback interface.
#![cfg(feature = "network")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::{net::TcpListener, sync::mpsc, thread, time::Duration};

use common::{UPSTREAM, listed, tarball, texts, tree};
use datasets::{Cause, Dataset, Network, Store};

fn listen() -> (TcpListener, Network) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = format!("http://{}", listener.local_addr().unwrap());
    (listener, Network::direct(&format!("{host}/raw"), &format!("{host}/tar/")))
}

/// Answers each request with what `respond` makes of its path, and hangs up.
fn serve(respond: impl Fn(&str) -> Vec<u8> + Send + 'static) -> Network {
    let (listener, network) = listen();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            stream.write_all(&respond(head[0].split(' ').nth(1).unwrap())).ok();
        }
    });
    network
}

fn response(status: u16, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

fn upstream(path: &str) -> Vec<u8> {
    match path {
        "/raw/o/r/c0/README" => response(200, b"one"),
        "/raw/o/r/c0/text/kn%C3%A4%201.txt" => response(200, b"two"),
        "/raw/o/r/c0/text/train" => response(200, b"three"),
        "/tar/o/r/tar.gz/c0" => response(200, &tarball("r-c0", &UPSTREAM)),
        _ => response(404, b""),
    }
}

fn failure(network: Network, dataset: &Dataset) -> Cause {
    Store::Network(network).fetch(dataset).unwrap_err().cause
}

#[test]
fn downloads_files_and_tarballs() {
    let store = Store::Network(serve(upstream));
    let files = store.fetch(&listed()).unwrap();
    assert_eq!(texts(&files), UPSTREAM[..3]);
    assert_eq!(files.unchecked(), ["text/train"]);
    assert_eq!(texts(&store.fetch(&tree()).unwrap()), UPSTREAM[..2]);
}

#[test]
fn downloads_only_what_is_asked_for_and_reports_progress() {
    let (sender, reports) = mpsc::channel();
    let network = serve(upstream).on_progress(move |progress| {
        sender.send((progress.path.unwrap().to_owned(), progress.received, progress.total)).unwrap();
    });
    Store::Network(network).fetch_only(&listed(), &["README"]).unwrap();
    let reports: Vec<_> = reports.iter().collect();
    assert!(reports.iter().all(|(path, ..)| path == "README"));
    assert_eq!(reports.last(), Some(&("README".to_owned(), 3, Some(3))));
}

#[test]
fn refuses_a_wrong_checksum() {
    assert!(matches!(failure(serve(|_| response(200, b"eno")), &listed()), Cause::Checksum { .. }));
    let changed = serve(|_| response(200, &tarball("r-c0", &[("README", "eno"), UPSTREAM[1]])));
    assert!(matches!(failure(changed, &tree()), Cause::TreeChecksum { .. }));
}

#[test]
fn notices_a_cut_connection_even_without_a_checksum() {
    for (dataset, cut) in [(listed(), "README"), (listed(), "train"), (tree(), "c0")] {
        let network = serve(move |path| {
            let whole = upstream(path);
            whole[..whole.len() - usize::from(path.ends_with(cut))].to_vec()
        });
        assert!(matches!(failure(network, &dataset), Cause::Download { .. }), "{cut}");
    }
}

#[test]
fn only_a_file_without_a_checksum_may_be_missing() {
    let failing =
        |name, status| serve(move |path| if path.ends_with(name) { response(status, b"") } else { upstream(path) });
    assert!(matches!(failure(failing("README", 404), &listed()), Cause::Status { status: 404, .. }));
    assert!(matches!(failure(failing("c0", 404), &tree()), Cause::Status { status: 404, .. }));
    assert!(matches!(failure(failing("train", 503), &listed()), Cause::Status { status: 503, .. }));
    assert_eq!(Store::Network(failing("train", 404)).fetch(&listed()).unwrap().absent(), ["text/train"]);
}

#[test]
fn stops_at_the_size_limit() {
    assert!(matches!(failure(serve(upstream).size_limit(4), &listed()), Cause::TooLarge { limit: 4 }));
    assert!(matches!(failure(serve(upstream).size_limit(4), &tree()), Cause::TooLarge { limit: 4 }));
    let swelling = serve(|_| response(200, &tarball("r-c0", &[("README", &"a".repeat(10_000))])));
    assert!(matches!(failure(swelling.size_limit(5000), &tree()), Cause::TooLarge { limit: 5000 }));
}

#[test]
fn gives_up_on_a_silent_server() {
    let (_listener, network) = listen();
    assert!(matches!(failure(network.timeout(Duration::from_millis(50)), &listed()), Cause::Unreachable { .. }));
}

#[test]
fn refuses_a_server_that_does_not_speak_tls() {
    let (listener, _) = listen();
    let host = format!("https://{}", listener.local_addr().unwrap());
    thread::spawn(move || listener.accept().unwrap().0.write_all(&response(200, b"one")));
    assert!(matches!(failure(Network::direct(&host, &host), &listed()), Cause::Unreachable { .. }));
}

#[test]
fn says_how_to_do_without_a_network() {
    let (listener, network) = listen();
    drop(listener);
    let error = Store::Network(network).fetch(&listed()).unwrap_err();
    assert!(matches!(error.cause, Cause::Unreachable { .. }));
    for part in ["data set `toy`", "/o/r/tar.gz/c0", "toy.tar.gz", "EXTENSO_DATA"] {
        assert!(error.to_string().contains(part), "{error}");
    }
}
