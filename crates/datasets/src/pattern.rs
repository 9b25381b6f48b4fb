//! Matches paths against [patterns](crate#patterns).

pub(crate) fn matches(pattern: &str, path: &str) -> bool {
    let mut names = path.split('/');
    pattern.split('/').all(|part| names.next().is_some_and(|name| matches_name(part, name))) && names.next().is_none()
}

fn matches_name(pattern: &str, name: &str) -> bool {
    let Some((first, starred)) = pattern.split_once('*') else { return pattern == name };
    // Packing an archive on macOS puts a `._NAME` beside each file.
    if first.is_empty() && name.starts_with('.') {
        return false;
    }
    let (middle, last) = starred.rsplit_once('*').unwrap_or(("", starred));
    let between = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    between.and_then(|rest| middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_stays_within_one_name() {
        for pattern in ["en/a-ud-dev.txt", "*/*", "en/*.txt", "e*/*-ud-*.txt", "en/a-ud-dev.txt*"] {
            assert!(matches(pattern, "en/a-ud-dev.txt"), "{pattern}");
        }
        for pattern in ["*", "*.txt", "en", "en/*/*", "en/*.tsv", "en/*dev*ud*", "en*n/*"] {
            assert!(!matches(pattern, "en/a-ud-dev.txt"), "{pattern}");
        }
        assert!(!matches("*.txt", "._a.txt"));
    }
}
