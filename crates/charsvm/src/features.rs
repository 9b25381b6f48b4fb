//! Turns a context into hashed features.

use serde::{Deserialize, Serialize};

/// What surrounds one mention. The mention itself is left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The text before it.
    pub left: &'a str,
    /// The text after it.
    pub right: &'a str,
    /// The values of [`Feature::Dense`].
    pub dense: &'a [f32],
}

impl<'a> Context<'a> {
    /// A context of text alone.
    pub fn new(left: &'a str, right: &'a str) -> Self {
        Self { left, right, dense: &[] }
    }
}

/// A kind of feature. Each kind's values are scaled to about unit length, and windows count characters a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Feature {
    /// The character n-grams within `window`, from `shortest` to `longest`, on whichever side.
    Ngrams { window: usize, shortest: usize, longest: usize },
    /// The strings of up to `reach` characters that end just before the mention, or start just after it.
    Adjacent { reach: usize },
    /// The whole runs between spaces within `window`, on whichever side.
    Words { window: usize },
    /// The caller's vector, as it is.
    Dense,
}

const LEFT: u32 = 0x811c_9dc5;
const RIGHT: u32 = 0x2545_f491;

/// FNV-1a over characters, which extends an n-gram by one multiplication.
#[inline]
fn extend(hash: u32, c: char) -> u32 {
    (hash ^ c as u32).wrapping_mul(0x0100_0193)
}

/// A hash's bucket among `1 << bits`, and its sign, which makes collisions cancel on average.
#[inline]
pub(crate) fn place(hash: u32, bits: u8) -> (usize, f32) {
    let mixed = (hash ^ hash >> 15).wrapping_mul(0x9e37_79b1);
    ((mixed >> (32 - bits)) as usize, if mixed >> 7 & 1 == 0 { 1.0 } else { -1.0 })
}

impl Context<'_> {
    fn within(&self, window: usize) -> [&str; 2] {
        let start = self.left.len().saturating_sub(window);
        let end = self.right.len().min(window);
        // In ASCII, characters are bytes.
        if self.left.as_bytes()[start..].is_ascii() && self.right.as_bytes()[..end].is_ascii() {
            return [&self.left[start..], &self.right[..end]];
        }
        let start = self.left.char_indices().rev().take(window).last().map_or(self.left.len(), |(at, _)| at);
        let end = self.right.char_indices().nth(window).map_or(self.right.len(), |(at, _)| at);
        [&self.left[start..], &self.right[..end]]
    }
}

impl Feature {
    /// Appends the hashes of a context's features of this kind.
    pub(crate) fn hash(self, context: &Context<'_>, hashes: &mut Vec<u32>) {
        let grow = |hash: &mut u32, c| {
            *hash = extend(*hash, c);
            Some(*hash)
        };
        match self {
            Self::Ngrams { window, shortest, longest } => {
                for side in context.within(window) {
                    for (at, _) in side.char_indices() {
                        hashes
                            .extend(side[at..].chars().take(longest).scan(LEFT, grow).skip(shortest.saturating_sub(1)));
                    }
                }
            }
            Self::Adjacent { reach } => {
                hashes.extend(context.left.chars().rev().take(reach).scan(LEFT, grow));
                hashes.extend(context.right.chars().take(reach).scan(RIGHT, grow));
            }
            Self::Words { window } => {
                let [left, right] = context.within(window);
                // A word that the window cuts is left out.
                let left = left.split(' ').skip(usize::from(left.len() < context.left.len()));
                let right = right.rsplit(' ').skip(usize::from(right.len() < context.right.len()));
                hashes.extend(
                    left.chain(right).filter(|word| !word.is_empty()).map(|word| word.chars().fold(LEFT, extend)),
                );
            }
            Self::Dense => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hashes(feature: Feature, left: &str, right: &str) -> Vec<u32> {
        let mut hashes = Vec::new();
        feature.hash(&Context::new(left, right), &mut hashes);
        hashes
    }

    fn of(texts: &[&str]) -> Vec<u32> {
        texts.iter().map(|text| text.chars().fold(LEFT, extend)).collect()
    }

    #[test]
    fn windows_count_characters_and_ngrams_stay_on_their_side() {
        let ngrams = Feature::Ngrams { window: 2, shortest: 1, longest: 2 };
        assert_eq!(hashes(ngrams, "低用量", "を"), of(&["用", "用量", "量", "を"]));
        assert_eq!(hashes(Feature::Words { window: 7 }, "was on air ", " and well"), of(&["air", "and"]));
        assert_ne!(hashes(Feature::Adjacent { reach: 1 }, "a", ""), hashes(Feature::Adjacent { reach: 1 }, "", "a"));
    }
}
