//! Classes of characters, by script and never by language.

/// The form in which letters are compared: lower case, ASCII width, and Latin for Greek, so `α` meets `alpha`.
#[inline]
pub(super) fn fold(c: char) -> char {
    if c.is_ascii() { c.to_ascii_lowercase() } else { fold_beyond_ascii(c) }
}

fn fold_beyond_ascii(c: char) -> char {
    /// The first letters of the names of α to ω.
    const GREEK: &[u8; 25] = b"abgdezetiklmnxoprsstupcpo";
    let lower = narrow(c).to_lowercase().next().unwrap_or(c);
    match lower {
        'α'..='ω' => GREEK[lower as usize - 'α' as usize].into(),
        '₀'..='₉' => (b'0' + (lower as u32 - '₀' as u32) as u8).into(),
        _ => lower,
    }
}

/// Maps a full-width form to its ASCII twin.
#[inline]
pub(super) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => ((c as u32 - 0xFEE0) as u8).into(),
        _ => c,
    }
}

/// Whether `c` is a letter of Chinese or Japanese, which put no spaces between words.
#[inline]
pub(super) fn is_unspaced_script(c: char) -> bool {
    matches!(c, '々' | '\u{3041}'..='\u{30FA}' | 'ー' | '\u{3400}'..='\u{9FFF}' | '\u{FF66}'..='\u{FF9F}')
}

/// Whether `c` is a digit or a letter of any other script.
#[inline]
pub(super) fn is_spaced_script(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced_script(c)
}

/// Whether `c` is an accent that decomposed text keeps apart from its letter.
#[inline]
pub(super) fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}')
}

#[inline]
pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '‘'..='‟' | '«' | '»' | '‹' | '›' | '「'..='』')
}

#[inline]
pub(super) fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '‐'..='–' | '−')
}

/// A set of characters in one machine word. Some characters share a bit, so it can only rule one out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CharSet(u64);

impl CharSet {
    #[inline]
    pub fn with(self, c: char) -> Self {
        // Small ASCII letters take bits 33 to 58; the offset keeps digits clear of them.
        Self(self.0 | 1 << ((c as u32 + 32 * u32::from(c <= '9')) % 64))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn may_hold(self, c: char) -> bool {
        self.0 & Self::default().with(c).0 != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_removes_case_width_and_greek_but_keeps_accents() {
        assert_eq!("AÅŁＣ２αΔω₂心".chars().map(fold).collect::<String>(), "aåłc2ado2心");
    }
}
