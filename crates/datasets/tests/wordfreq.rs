//! Reads word lists in wordfreq's format.

use std::io::Write;

use datasets::{WordFrequencies, WordfreqError};
use flate2::{Compression, write::GzEncoder};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A header and 302 lists, of which the last two have words.
fn file(version: u8) -> Vec<u8> {
    let header = b"\xdc\x01\x2f\x82\xa6format\xa2cB\xa7version";
    gzip(&[header, &[version][..], &[0x90; 300], b"\x92\xa3och\xa1i\x91\xa4kn\xc3\xa4"].concat())
}

#[test]
fn a_lists_place_gives_the_zipf_frequency() {
    let words = WordFrequencies::read(&file(1)).unwrap();
    assert_eq!(words.iter().collect::<Vec<_>>(), [("och", 6.0), ("i", 6.0), ("knä", 5.99)]);
}

#[test]
fn refuses_other_files() {
    assert!(matches!(WordFrequencies::read(&file(1)[..30]), Err(WordfreqError::Gzip(_))));
    for other in [file(2), gzip(b"\x90"), gzip(b"\xdd\xff\xff\xff\xff"), gzip(&[0x91; 10_000])] {
        assert!(matches!(WordFrequencies::read(&other), Err(WordfreqError::Format)));
    }
}
