//! MeCab's rules for guessing where an unknown word ends.

use bytemuck::{Pod, Zeroable};

/// A longer run of one script is not taken for a word. It is MeCab's default, and keeps the search linear.
const LONGEST_RUN: usize = 25;

/// What `char.bin` says of one character. From the lowest bit: the set of its categories (18 bits), its main category
/// (8), how many characters to try as a word (4), whether to try the whole run (1), and whether to always guess (1).
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Rules(u32);

impl Rules {
    /// The table ends below U+FFFF; later characters count as U+0000, which has the default category.
    pub(crate) fn of(character: char, table: &[Self]) -> Self {
        table.get(character as usize).or(table.first()).copied().unwrap_or_default()
    }

    pub(crate) fn category(self) -> usize {
        (self.0 >> 18 & 0xff) as usize
    }

    /// Whether to guess even where the dictionary has a word.
    pub(crate) fn always_guesses(self) -> bool {
        self.0 >> 31 == 1
    }

    fn is_like(self, other: Self) -> bool {
        self.0 & other.0 & 0x3_ffff != 0
    }

    /// Calls `guess` with the length in bytes of each unknown word that may start `text`, whose first character has
    /// these rules.
    pub(crate) fn guess_lengths(self, text: &str, table: &[Self], mut guess: impl FnMut(usize)) {
        let characters = || text.char_indices().map(|(at, c)| (at + c.len_utf8(), Self::of(c, table)));
        let mut run_end = None;
        if self.0 >> 30 & 1 == 1 {
            let mut previous = self;
            let run = characters().take_while(|&(_, rules)| std::mem::replace(&mut previous, rules).is_like(rules));
            let last = run.take(LONGEST_RUN + 1).enumerate().last();
            run_end = last.filter(|&(index, _)| index < LONGEST_RUN).map(|(_, (end, _))| end);
        }
        run_end.into_iter().for_each(&mut guess);
        characters()
            .take((self.0 >> 26 & 0xf) as usize)
            .take_while(|&(end, rules)| self.is_like(rules) && Some(end) != run_end)
            .for_each(|(end, _)| guess(end));
    }
}
