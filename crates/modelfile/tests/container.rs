//! Round trips, and files that were cut or changed.

use std::io::Write;

use modelfile::{AtomicFile, Format, ReadError, Reader, Strings, Writer};
use proptest::{prelude::*, test_runner::RngSeed};

const FORMAT: Format = Format { kind: "test", version: 2 };

fn container(words: &Strings, numbers: &[u32]) -> Vec<u8> {
    let mut writer = Writer::new(FORMAT, &7u8);
    words.write(&mut writer, "words");
    writer.array("numbers", numbers);
    let mut bytes = Vec::new();
    writer.write(&mut bytes).unwrap();
    bytes
}

fn sample() -> Vec<u8> {
    container(&["pain", "ból"].into_iter().collect(), &[1, 2, 3])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

    #[test]
    fn what_is_written_is_read(words in prop::collection::btree_set(".{0,6}", 0..20), numbers: Vec<u32>) {
        let reader = Reader::from_bytes(&container(&words.iter().collect(), &numbers)).unwrap();
        reader.verify().unwrap();
        prop_assert_eq!(reader.header::<u8>(FORMAT).unwrap(), 7);
        prop_assert_eq!(&*reader.array::<u32>("numbers").unwrap(), &numbers[..]);
        let strings = Strings::read(&reader, "words").unwrap();
        for (id, word) in (0..).zip(&words) {
            prop_assert_eq!((strings.get(id), strings.find(word)), (word.as_str(), Some(id)));
        }
        prop_assert_eq!(strings.find("longer than any"), None);
    }
}

#[test]
fn every_cut_is_refused() {
    let bytes = sample();
    for len in 0..bytes.len() {
        assert!(Reader::from_bytes(&bytes[..len]).is_err(), "{len} bytes");
    }
}

#[test]
fn every_changed_byte_is_noticed_and_none_panics() {
    for at in 0..sample().len() {
        let mut bytes = sample();
        bytes[at] ^= 0x81;
        let Ok(reader) = Reader::from_bytes(&bytes) else { continue };
        assert!(reader.verify().is_err(), "byte {at}");
        if let Ok(strings) = Strings::read(&reader, "words") {
            assert_eq!(strings.iter().count(), 2);
            assert_eq!(strings.find("absent"), None);
        }
    }
}

#[test]
fn another_kind_or_a_newer_version_is_named() {
    let reader = Reader::from_bytes(&sample()).unwrap();
    let older = reader.header::<u8>(Format { version: 1, ..FORMAT });
    assert!(matches!(older, Err(ReadError::TooNew { found: 2, newest: 1 })));
    let other = reader.header::<u8>(Format { kind: "other", ..FORMAT });
    assert!(matches!(other, Err(ReadError::WrongKind { found, .. }) if found == "test"));
}

#[test]
fn an_abandoned_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    std::fs::write(&path, "old").unwrap();
    AtomicFile::create(&path).unwrap().write_all(b"new").unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
