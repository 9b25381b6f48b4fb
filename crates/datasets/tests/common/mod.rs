//! Two tiny data sets, and tarballs of them.

use datasets::{Dataset, Files};
use flate2::{Compression, write::GzEncoder};

pub const UPSTREAM: [(&str, &str); 4] =
    [("README", "one"), ("text/knä 1.txt", "two"), ("text/train", "three"), ("setup.py", "four")];

fn dataset(content: &str) -> Dataset {
    let about =
        "name = 'toy'\nrepository = 'o/r'\ncommit = 'c0'\nlicence = ''\ncredit = ''\ncommercial_use = 'allowed'";
    toml::from_str(&format!("{about}\n{content}")).unwrap()
}

pub fn listed() -> Dataset {
    dataset(
        "unchecked = ['text/train']
        [content.files]
        README = '7692c3ad3540bb803c020b3aee66cd8887123234ea0c6e7143c0add73ff431ed'
        'text/knä 1.txt' = '3fc4ccfe745870e2c0d99f71f30ff0656c8dedd41cc1d7d3d376b0dbe685e2f3'",
    )
}

pub fn tree() -> Dataset {
    dataset(
        "[content.tree]
        patterns = ['README', 'text/*.txt']
        count = 2
        sha256 = 'f281509b6ee252234c6f73cefefaebaee968f45d6177a12791422beb5b0f7d29'",
    )
}

pub fn tarball(top: &str, files: &[(&str, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (path, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        builder.append_data(&mut header, format!("{top}/{path}"), text.as_bytes()).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

pub fn texts(files: &Files) -> Vec<(&str, &str)> {
    files.iter().map(|(path, bytes)| (path, str::from_utf8(bytes).unwrap())).collect()
}
