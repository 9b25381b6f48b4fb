//! Reads the word lists of wordfreq (Robyn Speer).

use std::io::{self, Read};

use flate2::read::GzDecoder;
use serde::Deserialize;

/// Far more than any of wordfreq's lists unpacks to.
const UNPACKED_LIMIT: u64 = 128 << 20;

/// The words of one `large_LANG.msgpack.gz`, with their frequencies in general language.
///
/// wordfreq folds case, and writes each digit of a longer number as `0`.
#[derive(Clone, Debug)]
pub struct WordFrequencies {
    text: String,
    /// Where each word lies in `text`, and its Zipf frequency.
    words: Vec<(u32, u32, f32)>,
}

/// Why a file of wordfreq's could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant is")]
pub enum WordfreqError {
    #[error("the word frequencies cannot be unpacked ({0}); fetch them again")]
    Gzip(#[from] io::Error),
    #[error("the word frequencies are not in wordfreq's format `cB`, version 1; fetch them again")]
    Format,
}

/// A file is a header and then lists, where the words of list `i` have the frequency 10^(-i/100).
#[derive(Deserialize)]
#[serde(untagged)]
enum Item<'a> {
    Words(#[serde(borrow)] Vec<&'a str>),
    Header { format: &'a str, version: u32 },
}

impl WordFrequencies {
    /// Reads a file's bytes.
    pub fn read(gzipped: &[u8]) -> Result<Self, WordfreqError> {
        let mut packed = Vec::new();
        GzDecoder::new(gzipped).take(UNPACKED_LIMIT).read_to_end(&mut packed)?;
        let mut decoder = rmp_serde::Deserializer::from_read_ref(&packed);
        decoder.set_max_depth(8);
        let items = Vec::<Item>::deserialize(&mut decoder).map_err(|_| WordfreqError::Format)?;
        let [Item::Header { format: "cB", version: 1 }, lists @ ..] = &items[..] else {
            return Err(WordfreqError::Format);
        };
        let (mut text, mut words) = (String::new(), Vec::new());
        for (centibels, list) in lists.iter().enumerate() {
            let Item::Words(list) = list else { return Err(WordfreqError::Format) };
            for word in list {
                let start = text.len() as u32;
                text.push_str(word);
                words.push((start, text.len() as u32, (900.0 - centibels as f32) / 100.0));
            }
        }
        Ok(Self { text, words })
    }

    /// Each word with its Zipf frequency, the log₁₀ of its occurrences in a billion words, commonest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, f32)> {
        self.words.iter().map(|&(start, end, zipf)| (&self.text[start as usize..end as usize], zipf))
    }
}
