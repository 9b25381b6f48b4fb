//! Looks words up in MeCab's double array (Aoe, 1989).

use std::ops::Range;

use encoding_rs::{EUC_JP, Encoding};
use modelfile::{Array, ReadError, Reader, Writer};

/// In characters. It keeps the search linear even if a damaged trie has a cycle.
const LONGEST_WORD: usize = 255;

/// Maps words to ranges of entries.
#[derive(Clone, Debug)]
pub(crate) struct Trie {
    units: Array<[u32; 2]>,
    /// Encoding each character on the way down spares rebuilding an EUC-JP trie. Empty for UTF-8.
    euc: Array<u16>,
}

impl Trie {
    pub(crate) fn new(units: Vec<[u32; 2]>, encoding: &'static Encoding) -> Self {
        let characters = if encoding == EUC_JP { 0..0x1_0000 } else { 0..0 };
        let euc = characters.map(|code| char::from_u32(code).and_then(euc_code).unwrap_or(0)).collect();
        Self { units: units.into(), euc }
    }

    /// Calls `found` with the length in bytes and the entries of each word that starts `text`, shortest first.
    pub(crate) fn prefixes(&self, text: &str, mut found: impl FnMut(usize, Range<u32>)) {
        let (units, euc) = (&*self.units, &*self.euc);
        // Label 0 leads to a word's value, and label `byte + 1` onwards.
        let child = |base: u32, label: usize| {
            units.get((base as usize).checked_add(label)?).filter(|&&[_, check]| check == base).map(|&[base, _]| base)
        };
        let Some(&[mut base, _]) = units.first() else { return };
        for (at, character) in text.char_indices().take(LONGEST_WORD) {
            let end = at + character.len_utf8();
            let code;
            let bytes = match euc.get(character as usize) {
                _ if euc.is_empty() || character.is_ascii() => &text.as_bytes()[at..end],
                None | Some(0) => return,
                Some(two_bytes) => {
                    code = two_bytes.to_be_bytes();
                    &code
                }
            };
            let Some(next) = bytes.iter().try_fold(base, |base, &byte| child(base, usize::from(byte) + 1)) else {
                return;
            };
            base = next;
            if let Some(leaf) = child(base, 0).filter(|leaf| leaf.cast_signed() < 0) {
                let (first, count) = (!leaf >> 8, !leaf & 0xff);
                found(end, first..first + count);
            }
        }
    }

    pub(crate) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.array("trie", &self.units);
        writer.array("trie.euc", &self.euc);
    }

    pub(crate) fn read(reader: &Reader) -> Result<Self, ReadError> {
        Ok(Self { units: reader.array("trie")?, euc: reader.array("trie.euc")? })
    }
}

fn euc_code(character: char) -> Option<u16> {
    // JIS and Windows give these signs different code points, and the encoder knows only those of Windows.
    let character = match character {
        '〜' => '～',
        '‖' => '∥',
        '¢' => '￠',
        '£' => '￡',
        '¬' => '￢',
        other => other,
    };
    let mut utf8 = [0; 4];
    let (bytes, ..) = EUC_JP.encode(character.encode_utf8(&mut utf8));
    Some(u16::from_be_bytes((*bytes).try_into().ok()?))
}
