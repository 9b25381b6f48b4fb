//! The built-in grammars, on sentences tagged for the purpose.

use cvalue::Grammar;

#[test]
fn every_builtin_parses() {
    for name in Grammar::NAMES {
        assert_eq!(Grammar::parse(Grammar::builtin_text(name).unwrap()).err(), None, "{name}");
    }
    assert!(Grammar::builtin("fi").is_none());
}
