//! Reads data sets from a folder of archives.

mod common;

use common::{UPSTREAM, listed, tarball, texts, tree};
use datasets::{Cause, Store};
use tempfile::TempDir;

fn store(archive: &[u8]) -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("toy.tar.gz"), archive).unwrap();
    let store = Store::Archives(folder.path().into());
    (folder, store)
}

#[test]
fn keeps_only_the_data_sets_files_whatever_the_top_folder() {
    for top in ["toy", "r-c0"] {
        let (_folder, store) = store(&tarball(top, &UPSTREAM));
        assert_eq!(texts(&store.fetch(&listed()).unwrap()), UPSTREAM[..3]);
        assert_eq!(texts(&store.fetch(&tree()).unwrap()), UPSTREAM[..2]);
        assert_eq!(texts(&store.fetch_only(&tree(), &["text/*"]).unwrap()), UPSTREAM[1..2]);
    }
}

#[test]
fn says_whether_a_file_without_a_checksum_is_there() {
    let (_folder, with) = store(&tarball("toy", &UPSTREAM));
    let files = with.fetch(&listed()).unwrap();
    assert_eq!((files.unchecked(), files.absent()), (&["text/train".to_owned()][..], &[][..]));

    let (_folder, without) = store(&tarball("toy", &UPSTREAM[..2]));
    let files = without.fetch_only(&listed(), &["README", "text/train"]).unwrap();
    assert_eq!((files.unchecked(), files.absent()), (&[][..], &["text/train".to_owned()][..]));
}

#[test]
fn refuses_changed_and_missing_files() {
    let (_folder, changed) = store(&tarball("toy", &[("README", "eno"), UPSTREAM[1]]));
    assert!(matches!(changed.fetch(&listed()).unwrap_err().cause, Cause::Checksum { path, .. } if path == "README"));
    assert!(matches!(changed.fetch_only(&tree(), &["text/*"]).unwrap_err().cause, Cause::TreeChecksum { .. }));

    let (_folder, partial) = store(&tarball("toy", &UPSTREAM[..1]));
    assert!(matches!(partial.fetch(&listed()).unwrap_err().cause, Cause::Missing { .. }));
    assert!(matches!(partial.fetch(&tree()).unwrap_err().cause, Cause::FileCount { expected: 2, found: 1 }));
    assert_eq!(texts(&partial.fetch_only(&listed(), &["README"]).unwrap()), UPSTREAM[..1]);
    assert!(matches!(partial.fetch_only(&listed(), &["REDME"]).unwrap_err().cause, Cause::NoMatch { .. }));
}

#[test]
fn refuses_an_archive_that_is_cut_short() {
    let whole = tarball("toy", &UPSTREAM);
    for len in [0, 10, whole.len() / 2, whole.len() - 1] {
        let (_folder, store) = store(&whole[..len]);
        assert!(matches!(store.fetch(&listed()).unwrap_err().cause, Cause::Archive(_)), "{len}");
    }
}

#[test]
fn says_how_to_make_a_missing_archive() {
    let folder = TempDir::new().unwrap();
    let message = Store::Archives(folder.path().into()).fetch(&listed()).unwrap_err().to_string();
    assert!(message.starts_with("cannot get the data set `toy`: its archive cannot be read"), "{message}");
    assert!(message.contains("/o/r/tar.gz/c0") && message.ends_with("toy.tar.gz"), "{message}");
}
