//! Patterns against Node 20: what is accepted compiles there, and matches the same texts.
//!
//! `PATTERNS=100000` runs more than the usual 2,000.

mod generator;
#[path = "../../mcp-tool-rules/src/pattern/unicode_names.rs"]
mod unicode_names;

use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use mcp_tool::__private::Regex;
use mcp_tool_rules::pattern::{Error, Matcher, Pattern, Run};
use serde_json::json;

#[test]
#[ignore = "needs Node 20"]
fn generated_patterns_mean_what_they_do_in_javascript() {
    const BATCH: usize = 500;
    let count = std::env::var("PATTERNS").map_or(2000, |count| count.parse().unwrap());
    let mut tally = Tally::default();
    for seed in 0..count / BATCH {
        let rng = &mut Rng::with_seed(seed as u64);
        let patterns: Vec<_> = (0..BATCH).map(|_| generator::pattern(rng)).collect();
        let mut texts: Vec<_> = generator::CHARACTERS.chars().map(String::from).collect();
        texts.extend(["", "a😀a", "aéa"].map(String::from));
        texts.extend((0..100).map(|_| generator::text(rng)));
        tally.compare(&patterns, &texts);
    }
    tally.finish();
    assert!(tally.by_hand > count / 2 && tally.as_runs > count / 20 && tally.refused > count / 10);
    assert!(tally.matches > tally.verdicts / 10 && tally.matches < tally.verdicts / 2);
}

#[test]
#[ignore = "needs Node 20"]
fn every_property_name_means_what_it_does_in_javascript() {
    use unicode_names::{BINARY_PROPERTIES, GENERAL_CATEGORIES, SCRIPTS};
    let tables = [("", BINARY_PROPERTIES), ("", GENERAL_CATEGORIES), ("sc=", SCRIPTS)];
    let patterns = tables.into_iter().flat_map(|(key, table)| {
        let names = table.split_whitespace().flat_map(|names| names.split('/'));
        names.map(move |name| format!(r"^\p{{{key}{name}}}$"))
    });
    let texts: Vec<_> = generator::CHARACTERS.chars().map(String::from).collect();
    let mut tally = Tally::default();
    tally.compare(&patterns.collect::<Vec<_>>(), &texts);
    tally.finish();
    assert_eq!((tally.refused, tally.compared > 400), (0, true));
}

#[derive(Default)]
struct Tally {
    /// Patterns whose matches were compared, and how many of them in those two ways too.
    compared: usize,
    by_hand: usize,
    as_runs: usize,
    refused: usize,
    verdicts: usize,
    matches: usize,
    disagreements: Vec<String>,
}

impl Tally {
    fn compare(&mut self, sources: &[String], texts: &[String]) {
        let mut accepted = Vec::new();
        for (source, in_node) in sources.iter().zip(node(sources, &[])) {
            let ours = Pattern::new(source);
            let as_expected = match &ours {
                Ok(pattern) => in_node.is_some() == (pattern.published() == source),
                Err(Error::Backtracking) => true,
                Err(_) => in_node.is_none() || is_refused_on_purpose(source),
            };
            if !as_expected {
                self.disagreements.push(format!("{source}: Node gives {in_node:?}, we {ours:?}"));
            }
            self.refused += usize::from(ours.is_err());
            // The spelling that an error suggests must be good too.
            let ours = match ours {
                Err(Error::Spelling { portable, .. }) => match Pattern::new(&portable) {
                    Err(Error::Backtracking) => continue,
                    other => Ok(other.unwrap_or_else(|error| panic!("{source}: {error}"))),
                },
                other => other,
            };
            accepted.extend(ours);
        }
        let published: Vec<_> = accepted.iter().map(|it| it.published().to_owned()).collect();
        for (pattern, in_node) in accepted.iter().zip(node(&published, texts)) {
            match in_node {
                Some(verdicts) => self.compare_matches(pattern, texts, &verdicts),
                None => self.disagreements.push(format!("Node refuses {}", pattern.published())),
            }
        }
    }

    fn compare_matches(&mut self, pattern: &Pattern, texts: &[String], in_node: &str) {
        let Ok(matcher) = Matcher::new(pattern) else {
            assert!(pattern.published().contains(r"\B"), "{pattern:?} is refused");
            return;
        };
        self.compared += 1;
        self.verdicts += texts.len();
        self.matches += in_node.matches('1').count();
        let source = pattern.published();
        let mut check = |engine: &str, is_match: &dyn Fn(&str) -> bool| {
            let mut verdicts = texts.iter().zip(in_node.chars());
            if let Some((text, verdict)) =
                verdicts.find(|(text, it)| is_match(text) != (*it == '1'))
            {
                self.disagreements
                    .push(format!("{engine}: {source} on {text:?} is {verdict} in Node"));
            }
        };
        let at_run_time = Regex::new(pattern.regex().to_owned().leak());
        check("the derive", &|text| matcher.is_match(text));
        check("a call", &|text| at_run_time.is_match(text));
        if let Some(runs) = pattern.to_runs() {
            self.as_runs += 1;
            check("runs", &|text| Run::match_all(&runs, text));
        }
        // The derive also refuses a hand-written schema that the validator cannot build.
        let validator = jsonschema::draft202012::options()
            .with_pattern_options(jsonschema::PatternOptions::regex())
            .build(&json!({ "pattern": source }));
        if let (Ok(_), Ok(validator)) = (Matcher::for_hand_written_schema(pattern), validator) {
            self.by_hand += 1;
            check("a hand-written schema", &|text| validator.is_valid(&json!(text)));
        }
    }

    fn finish(&self) {
        let Self { compared, by_hand, as_runs, refused, verdicts, matches, disagreements } = self;
        println!("{refused} refused, {compared} compared, {by_hand} by hand, {as_runs} as runs");
        println!("{matches} matches in {verdicts} verdicts");
        assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    }
}

/// JavaScript reads a POSIX class, where it can, as a list of characters. No author means that.
fn is_refused_on_purpose(source: &str) -> bool {
    source.contains("[:")
}

fn node(patterns: &[String], texts: &[String]) -> Vec<Option<String>> {
    let mut node = Command::new("node");
    node.args(["--eval", include_str!("judge.js")]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut node = node.spawn().expect("`node` is on the path");
    let input = json!({ "patterns": patterns, "texts": texts }).to_string();
    node.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    serde_json::from_slice(&node.wait_with_output().unwrap().stdout).expect("Node gives verdicts")
}
