//! What a word's capitals say, given those around it.

/// How a word is capitalised. Models see the word in lower case, and this beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Casing {
    Lower,
    /// A capital first, within a sentence: likely a name.
    Title,
    /// Capitals among words in lower case: likely an acronym.
    Upper,
    /// As in `mRNA`.
    Mixed,
    /// A capital first, at a sentence's start.
    Initial,
    /// A capital first, like most words of the sentence.
    Heading,
    /// Capitals among capitals.
    Shouted,
}

impl Casing {
    /// Fills `casings` with one for each token of a sentence.
    pub fn of_sentence(tokens: &[impl AsRef<str>], casings: &mut Vec<Self>) {
        casings.clear();
        let (mut titles, mut uppers, mut lowers, mut long_lowers, mut longest_upper) = (0, 0, 0, 0, 0);
        for token in tokens {
            let (casing, letters) = Self::of_word(token.as_ref());
            match casing {
                Self::Title if letters > 1 => titles += 1,
                Self::Upper => (uppers, longest_upper) = (uppers + 1, longest_upper.max(letters)),
                Self::Lower if letters > 0 => {
                    (lowers, long_lowers) = (lowers + 1, long_lowers + usize::from(letters > 4))
                }
                _ => {}
            }
            casings.push(casing);
        }
        // A few short words in capitals are more likely a list of acronyms.
        let is_shouted = uppers > 3 * (lowers + titles) && (uppers > 3 || longest_upper > 4);
        let is_heading = titles > 1 && titles >= lowers && long_lowers == 0;
        let (mut at_start, mut after_capitals) = (true, false);
        for (index, token) in tokens.iter().map(AsRef::as_ref).enumerate() {
            let casing = casings[index];
            let in_run = after_capitals || casings.get(index + 1) == Some(&Self::Upper);
            casings[index] = match casing {
                Self::Upper | Self::Title if is_shouted => Self::Shouted,
                Self::Upper if in_run && token.chars().nth(4).is_some() => Self::Shouted,
                Self::Title if is_heading => Self::Heading,
                Self::Title if at_start => Self::Initial,
                _ => casing,
            };
            after_capitals = casing == Self::Upper;
            at_start = token == ":" || (at_start && !token.contains(char::is_alphabetic));
        }
    }

    /// The casing of a word by itself, and its number of letters.
    pub fn of_word(word: &str) -> (Self, usize) {
        let (mut upper, mut lower) = (0, 0);
        for letter in word.chars() {
            upper += usize::from(letter.is_uppercase());
            lower += usize::from(letter.is_lowercase());
        }
        let casing = match (upper, lower) {
            (0, _) => Self::Lower,
            (2.., 0) => Self::Upper,
            _ if word.starts_with(char::is_uppercase) && (upper == 1 || lower > 2 * upper) => Self::Title,
            _ => Self::Mixed,
        };
        (casing, upper + lower)
    }

    /// Whether the capitals are due to the word's surroundings.
    pub fn is_forced(self) -> bool {
        matches!(self, Self::Initial | Self::Heading | Self::Shouted)
    }

    /// How much having seen a word in one casing says about it in the other.
    pub fn likeness(self, other: Self) -> f32 {
        match self == other {
            true => 1.0,
            false if self.is_forced() || other.is_forced() => 0.5,
            false => 0.1,
        }
    }
}

/// Replaces `lower` with `word` in lower case, and with one kind of apostrophe.
pub(super) fn fold(word: &str, lower: &mut String) {
    lower.clear();
    // One letter for each, so that an edit of the folded word also fits the original.
    lower.extend(word.chars().map(|letter| match letter {
        '’' => '\'',
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }));
}

pub(super) fn folded(word: &str) -> String {
    let mut lower = String::new();
    fold(word, &mut lower);
    lower
}

/// Appends `word` with a capital first.
pub(super) fn capitalise(word: &str, out: &mut String) {
    let mut letters = word.chars();
    out.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    out.push_str(letters.as_str());
}
