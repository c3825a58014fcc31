//! What is published and suggested. `tests/patterns`, at the root, has Node judge what is matched.

use super::{Error, Pattern};

#[test]
fn only_needless_escapes_are_dropped() {
    for (source, published) in [
        (r"^\<[a-z]+\>$", "^<[a-z]+>$"),
        (r"a\-b[a\-b\@]\/\.", r"a-b[a\-b@]\/\."),
        (r"\\@\é", r"\\@é"),
        (r"(?<year>\d{4})\p{sc=Grek}[^]", r"(?<year>\d{4})\p{sc=Grek}[^]"),
    ] {
        assert_eq!(Pattern::new(source).unwrap().published(), published);
    }
}

#[test]
fn other_dialects_get_the_portable_spelling() {
    for (source, expected) in [
        (r"\Aa\z", "^a$"),
        (r"\p{Han}\P{letter}\pL", r"\p{Script=Han}\P{Letter}\p{L}"),
        (r"\p{sc=greek}", r"\p{sc=Greek}"),
        ("[[:alpha:]_]", "[A-Za-z_]"),
        (r"[\w-.]", r"[\w\-.]"),
        ("(?P<n>a)(?<n>b)", "(?<n>a)(b)"),
        (r"a{,3}\x{1F600}", r"a{0,3}\u{1F600}"),
        ("{a}]", r"\{a\}\]"),
    ] {
        match Pattern::new(source) {
            Err(Error::Spelling { portable, .. }) => assert_eq!(portable, expected),
            other => panic!("{source}: {other:?}"),
        }
    }
}

#[test]
fn bad_syntax_is_told_from_backtracking() {
    for source in
        ["a++", "(?i:a)", "(?s:.)", "(a", "a)", "[a", "[z-a]", "^*", r"\h", r"\2(a)", "(?=a"]
    {
        assert!(matches!(Pattern::new(source), Err(Error::Syntax(_))), "{source}");
    }
    for source in ["(?=a)", "(?<!a)b", r"(a)\1", r"(?<n>a)\k<n>"] {
        assert_eq!(Pattern::new(source).unwrap_err(), Error::Backtracking, "{source}");
    }
}

#[cfg(feature = "matcher")]
#[test]
fn runs_are_anchored_ascii_and_never_give_back() {
    let is_runs = |source| Pattern::new(source).unwrap().to_runs().is_some();
    assert!(["^#[0-9a-f]{6}$", r"^[\w.-]+/[\w.-]+$", "^[a-z][a-z0-9]*$"].into_iter().all(is_runs));
    assert!(
        !["^a", "a$", "^a*a$", "^a*b?a$", "^.$", "^é$", "^(ab)+$", "^a|b$"]
            .into_iter()
            .any(is_runs)
    );
}

#[cfg(feature = "matcher")]
#[test]
fn a_matcher_refuses_what_cannot_be_enforced() {
    use super::Matcher;
    let error = |source: &str| Matcher::new(&Pattern::new(source).unwrap()).err();
    assert_eq!(error("a{99999999999}"), Some(Error::TooLarge));
    assert_eq!(error(&("(".repeat(100_000) + &")".repeat(100_000))), Some(Error::TooLarge));
    assert!(matches!(error(r"a|\B"), Some(Error::Unenforceable(_))));
    assert_eq!(error(r"a\B"), None);

    let by_hand = |source| Matcher::for_hand_written_schema(&Pattern::new(source).unwrap()).is_ok();
    assert!(!by_hand(r"[^\0-\uD7FF\uE000]") && by_hand(r"[^\0-\uD7FF\uE000\uD7FF-\uE000]"));
    assert!([r"\P{C}", r"[^\S\p{L}]", r"[^\w]\D", "[^]"].into_iter().all(by_hand));
}
