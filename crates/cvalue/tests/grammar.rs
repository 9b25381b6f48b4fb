//! The grammar file's syntax, and its errors.

use cvalue::Grammar;

/// The start, end and head of each match. Every word is spelled as its tag.
fn spans(grammar: &Grammar, tags: &str) -> Vec<[u32; 3]> {
    let words: Vec<_> = tags.split_whitespace().map(|tag| grammar.word(tag, tag, grammar.tag(tag))).collect();
    grammar.matcher().find(&words).iter().map(|found| [found.start, found.end, found.head]).collect()
}

fn parse(text: &str) -> Grammar {
    Grammar::parse(text).unwrap()
}

#[test]
fn groups_repeat_in_order_on_both_sides() {
    let grammar = parse("\u{feff}term = (ADV ADJ)+ # before\r\n\r\n  @NOUN (ADP (NUM | X?))*");
    assert_eq!(spans(&grammar, "ADV ADJ ADV ADJ NOUN"), [[0, 5, 4], [2, 5, 4]]);
    assert_eq!(spans(&grammar, "ADV ADJ NOUN ADP ADP NUM NUM"), [[0, 6, 2], [0, 5, 2], [0, 4, 2], [0, 3, 2]]);
    assert!(spans(&grammar, "ADJ ADV NOUN").is_empty() && spans(&grammar, "").is_empty());
}

#[test]
fn tests_on_missing_and_multiple_values() {
    let tags = "X|Case=Gen X|Case=Nom X X|Case=Dat X|Case=Gen,Nom";
    for (test, expected) in [("Case=Gen", &[0, 4][..]), ("Case!=Gen", &[1, 2, 3]), ("Case=Nom,_", &[1, 2, 3, 4])] {
        let grammar = parse(&format!("feature Case Nom Gen\nterm = X[{test}]"));
        assert_eq!(spans(&grammar, tags).iter().map(|span| span[0]).collect::<Vec<_>>(), expected, "{test}");
    }
}

#[test]
fn a_phrase_agrees_through_its_head() {
    let grammar = parse("feature Case Nom Gen\npair = ADV @ADJ X\nterm = pair[Case=@] @NOUN");
    let agrees = |adjective| !spans(&grammar, &format!("ADV|Case=Gen {adjective} X|Case=Gen NOUN|Case=Nom")).is_empty();
    assert_eq!(["ADJ|Case=Nom", "ADJ", "ADJ|Case=Gen,Nom", "ADJ|Case=Gen"].map(agrees), [true, true, true, false]);
}

#[test]
fn the_first_alternative_gives_the_head() {
    assert_eq!(spans(&parse("term = X @X | @X X"), "X X"), [[0, 2, 1]]);
}

#[test]
fn an_ignored_word_matches_only_where_it_is_quoted() {
    let grammar = parse("ignore adj\nterm = ADJ | \"Adj\" @\"żółć\"");
    assert_eq!(spans(&grammar, &format!("ADJ ŻÓŁĆ ADJ {}", "Ż".repeat(99))), [[0, 2, 1]]);
}

#[test]
fn phrases_stop_at_sixteen_words() {
    for rule in ["term = (((X*)*)*)* @X X*", "run = X* @X\nterm = run* @run run*"] {
        let found = spans(&parse(rule), &"X ".repeat(20));
        // 20 spans of one word, 19 of two, and so on to 5 of sixteen.
        assert_eq!(found.len(), 200);
        assert!(found.iter().all(|&[start, end, head]| end - start <= 16 && (start..end).contains(&head)));
    }
}

#[test]
fn errors_give_the_line_and_the_remedy() {
    let many_rules: String = (0..257).map(|number| format!("r{number} = X\n")).collect();
    for (text, line, remedy) in [
        ("", 1, "end with one such as"),
        ("term = X\nother = X", 2, "the last rule must be `term`"),
        ("# comment\n  term = X", 2, "remove the indentation"),
        ("term = X |\nNOUN", 1, "indent any line that continues it"),
        ("term = @X\n  term", 2, "define it above this line"),
        ("term = NUON", 1, "use one of ADJ, ADP"),
        ("term = X[Case=Gen]", 1, "as `feature Case`"),
        ("feature Case Nom\nterm = X[Case=Gen]", 2, "add it to the line `feature Case`"),
        ("a = X\na = X", 2, "rename one"),
        ("NP = X", 1, "in lower case"),
        ("term X", 1, "write `=` after the rule's name in place of `X`"),
        ("term = X X", 1, "put `@` before exactly one"),
        ("term = @X @X", 1, "put `@` before exactly one"),
        ("term = X+", 1, "to another item"),
        ("term = (@X)", 1, "a rule of their own"),
        ("term = @X (X", 1, "add `)`"),
        ("term = \"two words\"", 1, "write it as \"word\""),
        (&format!("ignore {}", "a".repeat(129)), 1, "put spaces between words"),
        (&format!("term = @X {}", "(".repeat(10_000)), 1, "make the inner ones a rule"),
        (&format!("feature Case {}", "v ".repeat(64)), 1, "remove those that no rule needs"),
        (&many_rules, 257, "merge some"),
    ] {
        let error = Grammar::parse(text).unwrap_err();
        assert!(error.line() == line && error.to_string().contains(remedy), "{remedy}: {error}");
    }
}

#[test]
fn all_the_bits_for_values_can_be_used() {
    let values: String = (1..64).map(|number| format!(" v{number}")).collect();
    let grammar = parse(&format!("feature F{values}\nterm = @X[F=v63] X[F=@]"));
    assert_eq!(spans(&grammar, "X|F=v63 X|F=v63 X|F=v1"), [[0, 2, 0]]);
}

#[test]
fn a_typo_anywhere_gives_a_grammar_or_an_error_on_a_real_line() {
    let text = "feature Case Gen\nignore ż\na = ADJ[Case!=Gen,_]? @\"ó\"\nterm = a[Case=@]* @X (a | X)+";
    for (at, letter) in text.char_indices() {
        for typo in ["", " ", "\n", "\"", "(", ")", "[", "]", "@", "|", "*", "!", "=", ",", "#", "語"] {
            match Grammar::parse(&[&text[..at], typo, &text[at + letter.len_utf8()..]].concat()) {
                Ok(grammar) => assert!(spans(&grammar, "ADJ ó X X").iter().all(|span| span[1] <= 4)),
                Err(error) => assert!((1..=5).contains(&error.line())),
            }
        }
    }
}
