//! Compiles a tiny dictionary into MeCab's files.

use std::{collections::BTreeMap, fs};

use encoding_rs::Encoding;
use tempfile::TempDir;

/// A key, its id on both sides, its cost and its features.
type Row = (&'static str, u16, i16, &'static str);

const NOUN: u16 = 1;
const PARTICLE: u16 = 2;
const VERB: u16 = 3;
const AUXILIARY: u16 = 4;
const IDS: u16 = 5;

const WORDS: [Row; 11] = [
    ("肺", NOUN, 100, "名詞,一般,*,*,*,*,肺"),
    ("炎", NOUN, 100, "名詞,接尾,一般,*,*,*,炎"),
    ("肺炎", NOUN, 150, "名詞,一般,*,*,*,*,肺炎"),
    ("痛み", NOUN, 100, "名詞,一般,*,*,*,*,痛み"),
    ("痛み", VERB, 120, "動詞,自立,*,*,五段・マ行,連用形,痛む"),
    ("ます", AUXILIARY, 100, "助動詞,*,*,*,特殊・マス,基本形,ます"),
    ("が", PARTICLE, 100, "助詞,格助詞,一般,*,*,*,が"),
    ("回", NOUN, 100, "名詞,接尾,助数詞,*,*,*,回"),
    ("3", NOUN, 100, "名詞,数,*,*,*,*,3"),
    ("ア", NOUN, 900, "名詞,一般,*,*,*,*,ア"),
    ("。", 0, 100, "記号,句点,*,*,*,*,。"),
];
const GUESSES: [Row; 3] = [
    ("DEFAULT", NOUN, 1000, "名詞,サ変接続,*,*,*,*,*"),
    ("KANJI", NOUN, 1000, "名詞,一般,*,*,*,*,*"),
    ("KATAKANA", NOUN, 500, "名詞,一般,*,*,*,*,*"),
];

pub fn folder(charset: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("sys.dic", &lexicon(&WORDS, charset));
    write("unk.dic", &lexicon(&GUESSES, charset));

    let mut matrix = vec![0; usize::from(IDS * IDS)];
    matrix[usize::from(NOUN + IDS * AUXILIARY)] = 500;
    write("matrix.bin", bytemuck::cast_slice(&[vec![IDS, IDS], matrix].concat()));

    let mut characters = 3u32.to_le_bytes().to_vec();
    characters.extend(GUESSES.iter().flat_map(|(name, ..)| padded(name)));
    characters.extend((0..0xffff).flat_map(|code| {
        let (category, length, group, invoke) = match code {
            0x4e00..=0x9fff => (1, 2, 0, 0),
            0x30a1..=0x30fc => (2, 2, 1, 1),
            _ => (0, 0, 0, 0),
        };
        u32::to_le_bytes(1 << category | category << 18 | length << 26 | group << 30 | invoke << 31)
    }));
    write("char.bin", &characters);
    folder
}

fn padded(name: &str) -> Vec<u8> {
    format!("{name:\0<32}").into_bytes()
}

/// Rows with the same key must be adjacent.
fn lexicon(rows: &[Row], charset: &str) -> Vec<u8> {
    let encoding = Encoding::for_label(charset.as_bytes()).unwrap();
    let (mut tokens, mut features, mut values) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (index, &(key, id, cost, text)) in rows.iter().enumerate() {
        *values.entry(encoding.encode(key).0).or_insert((index as u32) << 8) += 1;
        tokens.extend([id, id, 0, cost as u16, features.len() as u16, 0, 0, 0]);
        features.extend(encoding.encode(text).0.iter().chain(&[0]));
    }
    // Each state gets 257 units of its own, so that none can collide.
    let mut units = vec![[0u32; 2]; 258];
    units[0][0] = 1;
    for (key, value) in values {
        let mut base = 1;
        for &byte in key.iter() {
            let slot = base + usize::from(byte) + 1;
            if units[slot][1] == 0 {
                units[slot] = [units.len() as u32, base as u32];
                units.extend([[0; 2]; 257]);
            }
            base = units[slot][0] as usize;
        }
        units[base] = [!value, base as u32];
    }
    let parts: [&[u8]; 3] = [bytemuck::cast_slice(&units), bytemuck::cast_slice(&tokens), &features];
    let [a, b, c] = parts.map(|part| part.len() as u32);
    let preamble = [(72 + a + b + c) ^ 0xef71_8f77, 102, 0, rows.len() as u32, IDS.into(), IDS.into(), a, b, c, 0];
    [bytemuck::cast_slice(&preamble), &padded(charset)[..], &parts.concat()].concat()
}
