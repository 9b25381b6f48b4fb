//! Reads the four files that `mecab-dict-index` writes.

use std::{borrow::Cow, collections::HashMap, ffi::CStr, fs, io::ErrorKind, path::Path};

use bytemuck::{Pod, Zeroable};
use encoding_rs::{EUC_JP, Encoding, UTF_8};

use crate::dictionary::{Entry, Header};
use crate::{Dictionary, Family, ImportError, characters::Rules, trie::Trie};

const MAGIC: u32 = 0xef71_8f77;
const VERSION: u32 = 102;
const CHARACTERS: usize = 0xffff;

/// The start of `sys.dic` and `unk.dic`. The trie, the tokens and their features follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Preamble {
    magic_xor_len: u32,
    version: u32,
    _kind: u32,
    _tokens: u32,
    ids: [u32; 2],
    trie_bytes: u32,
    token_bytes: u32,
    _feature_bytes: u32,
    _padding: u32,
    charset: [u8; 32],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Token {
    left_id: u16,
    right_id: u16,
    _part_of_speech: u16,
    cost: i16,
    features_at: u32,
    _compound: u32,
}

impl Dictionary {
    /// Reads a compiled UniDic or IPADIC in UTF-8 or EUC-JP: a folder with `sys.dic`, `unk.dic`, `matrix.bin` and
    /// `char.bin`, or a Python package that has these in its `dicdir`. User dictionaries are not read.
    pub fn import(folder: impl AsRef<Path>) -> Result<Self, ImportError> {
        let inner = folder.as_ref().join("dicdir");
        let folder = if inner.is_dir() { &inner } else { folder.as_ref() };
        let damaged = |file| ImportError::Damaged { path: folder.join(file) };

        let words = Lexicon::read(folder, "sys.dic")?;
        let guesses = Lexicon::read(folder, "unk.dic")?;
        let (ids, connections) = parse_matrix(&read(folder, "matrix.bin")?)
            .filter(|(ids, _)| words.ids == ids.map(u32::from))
            .ok_or_else(|| damaged("matrix.bin"))?;
        let (categories, characters) =
            parse_characters(&read(folder, "char.bin")?).ok_or_else(|| damaged("char.bin"))?;
        let family = (guesses.tokens.iter().find_map(|token| Family::recognise(&guesses.features(token)?)))
            .ok_or_else(|| ImportError::Family { folder: folder.to_owned() })?;

        let mut table = Table { family, ids, entries: Vec::new(), lemmas: HashMap::from([(String::new(), 0)]) };
        table.add(&words).ok_or_else(|| damaged("sys.dic"))?;
        let known = table.entries.len() as u32;
        table.add(&guesses).ok_or_else(|| damaged("unk.dic"))?;
        let unknown = categories.iter().map(|name| Some(guesses.find(name)?.map(|id| known + id)));
        let unknown = unknown.collect::<Option<_>>().ok_or_else(|| damaged("unk.dic"))?;

        let mut lemmas: Vec<_> = table.lemmas.into_iter().collect();
        lemmas.sort_unstable_by_key(|&(_, row)| row);
        Ok(Self {
            header: Header { family, right_ids: ids[0], known },
            trie: words.trie,
            entries: table.entries.into(),
            lemmas: lemmas.into_iter().map(|(lemma, _)| lemma).collect(),
            connections: connections.into(),
            characters: characters.into(),
            unknown,
        })
    }
}

/// `sys.dic`, whose keys are words, or `unk.dic`, whose keys are categories of characters.
struct Lexicon {
    /// How many right and left ids it was compiled for.
    ids: [u32; 2],
    encoding: &'static Encoding,
    trie: Trie,
    tokens: Vec<Token>,
    features: Vec<u8>,
}

impl Lexicon {
    fn read(folder: &Path, file: &'static str) -> Result<Self, ImportError> {
        let mut bytes = read(folder, file)?;
        let path = folder.join(file);
        let Some((preamble, trie, tokens)) = split_lexicon(&bytes) else { return Err(ImportError::Damaged { path }) };
        let charset = padded_name(&preamble.charset);
        let encoding = match charset.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
            "utf8" => UTF_8,
            "euc" | "eucjp" => EUC_JP,
            _ => return Err(ImportError::Charset { path, charset }),
        };
        let features_start = size_of::<Preamble>() + trie.len() + tokens.len();
        let (trie, tokens) = (Trie::new(elements(trie), encoding), elements(tokens));
        bytes.drain(..features_start);
        Ok(Self { ids: preamble.ids, encoding, trie, tokens, features: bytes })
    }

    fn features(&self, token: &Token) -> Option<Cow<'_, str>> {
        let bytes = CStr::from_bytes_until_nul(self.features.get(token.features_at as usize..)?).ok()?;
        Some(self.encoding.decode_without_bom_handling(bytes.to_bytes()).0)
    }

    /// The start and end of the tokens of `key`.
    fn find(&self, key: &str) -> Option<[u32; 2]> {
        let mut found = None;
        self.trie.prefixes(key, |len, ids| found = (len == key.len()).then_some([ids.start, ids.end]));
        found.filter(|&[start, end]| start < end && end as usize <= self.tokens.len())
    }
}

/// The entries so far, and the row of each distinct lemma.
struct Table {
    family: Family,
    ids: [u16; 2],
    entries: Vec<Entry>,
    lemmas: HashMap<String, u32>,
}

impl Table {
    fn add(&mut self, lexicon: &Lexicon) -> Option<()> {
        for token @ &Token { left_id, right_id, cost, .. } in &lexicon.tokens {
            if right_id >= self.ids[0] || left_id >= self.ids[1] {
                return None;
            }
            let features = lexicon.features(token)?;
            let (class, lemma) = self.family.interpret(&features);
            let next = self.lemmas.len() as u32;
            let lemma = match self.lemmas.get(lemma) {
                Some(&row) => row,
                None => *self.lemmas.entry(lemma.to_owned()).or_insert(next),
            };
            self.entries.push(Entry { left_id, right_id, cost, class: class.code(), lemma });
        }
        Some(())
    }
}

fn read(folder: &Path, file: &'static str) -> Result<Vec<u8>, ImportError> {
    let path = folder.join(file);
    fs::read(&path).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => ImportError::NotCompiled { folder: folder.to_owned(), file },
        _ => ImportError::Io { path, error },
    })
}

/// The preamble, the trie and the tokens.
fn split_lexicon(bytes: &[u8]) -> Option<(Preamble, &[u8], &[u8])> {
    let (preamble, rest) = bytes.split_at_checked(size_of::<Preamble>())?;
    let preamble: Preamble = bytemuck::pod_read_unaligned(preamble);
    let (trie, rest) = rest.split_at_checked(preamble.trie_bytes as usize)?;
    let tokens = rest.get(..preamble.token_bytes as usize)?;
    let is_whole = (preamble.magic_xor_len ^ MAGIC) as usize == bytes.len();
    (is_whole && preamble.version == VERSION).then_some((preamble, trie, tokens))
}

/// The numbers of right and left ids, and the cost of each pair.
fn parse_matrix(bytes: &[u8]) -> Option<([u16; 2], Vec<i16>)> {
    let (ids, costs) = bytes.split_at_checked(4)?;
    let ids: [u16; 2] = bytemuck::pod_read_unaligned(ids);
    (costs.len() as u64 == 2 * u64::from(ids[0]) * u64::from(ids[1])).then(|| (ids, elements(costs)))
}

/// The categories' names, and each character's rules.
fn parse_characters(bytes: &[u8]) -> Option<(Vec<String>, Vec<Rules>)> {
    let (&count, rest) = bytes.split_first_chunk()?;
    let (names, rules) = rest.split_at_checked((u32::from_le_bytes(count) as usize).checked_mul(32)?)?;
    let (names, rules): (Vec<_>, Vec<Rules>) = (names.chunks(32).map(padded_name).collect(), elements(rules));
    (rules.len() == CHARACTERS && rules.iter().all(|rules| rules.category() < names.len())).then_some((names, rules))
}

fn padded_name(bytes: &[u8]) -> String {
    bytes.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
}

fn elements<T: Pod>(bytes: &[u8]) -> Vec<T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}
