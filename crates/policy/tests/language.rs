//! What rule files mean, however they are typed or saved.

use std::fs;

use immobilizer_policy::{Policy, RuleLine, Rules, Table, catalog};
use immobilizer_state::{Move, Moves, Stack::*, View};

fn parse(source: &str) -> Rules {
    source.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// Whether `guard` holds with 5, 2 and 3 on top of 9 cards.
fn holds(guard: &str) -> bool {
    !parse(&format!("a b c if {guard} : any")).decide(View::from_numbers([5, 2, 3], 9)).is_empty()
}

fn answers(rules: &Rules) -> Vec<(Moves, Option<usize>)> {
    View::all(6).map(|view| (rules.decide(view), rules.rule(view).map(|rule| rule.line))).collect()
}

#[test]
fn guards_follow_python() {
    for guard in [
        "a > b or a < b and b > c",
        "not a < b and not not b < c",
        "a > b < c != a",
        "a - b - c == 0",
        "-a % 3 == 1 and -(a % 3) == -2",
        "(b - a) % n == 6",
        "a + c % b == 6",
        "n % a % queen == 1",
        "a--b == 7 == +7",
        "4294967295 + 4294967295 > 4294967295",
    ] {
        assert!(holds(guard), "{guard}");
        assert!(!holds(&format!("not ({guard})")), "{guard}");
    }
}

#[test]
fn flat_chains_may_be_of_any_length() {
    let many = |text: &str| text.repeat(100_000);
    assert!(holds(&format!("{}0 == 100000", many("1+"))));
    assert!(holds(&format!("{}0 == 100000", many("a%2+"))));
    assert!(holds(&format!("{}a > b", many("not "))));
    assert!(holds(&format!("{}a == 5", many("-"))));
    assert!(holds(&format!("a{} == 1", many("%2"))));
    assert!(holds(&format!("a{}", many("<=a"))));
    assert!(holds(&format!("{}a > b", many("a < b or (a > b) and "))));
}

#[test]
fn brackets_nest_up_to_the_limit() {
    let nested = |open: &str| open.repeat(Rules::MAX_NESTING);
    assert!(holds(&format!("{}a > b{}", nested("not (a < b or "), nested(")"))));
    assert!(holds(&format!("{}a{} == 1", nested("-("), nested(") % 2"))));
}

#[test]
fn only_any_filters_illegal_moves() {
    let view = View::from_numbers([0, 2, 0], 3);
    let from_middle = [Move::new(Middle, Left), Move::new(Middle, Right)];
    assert_eq!(parse("* * * : any").decide(view), from_middle.into());
    assert!(parse("* * * : M -> L | R -> L").decide(view).playable(view).is_empty());
}

#[test]
fn a_card_above_n_never_matches() {
    let rules = parse("7 * * : any\n65537 * * : any\n* * * : any");
    assert_eq!(rules.never_fire(1..=6).len(), 2);
    assert_eq!(rules.never_fire(1..=7), [RuleLine { line: 2, text: "65537 * * : any" }]);
}

#[test]
fn every_spelling_gives_the_same_policy() {
    let expected = answers(&parse("2 1 - : M -> L\na b c if a <= b != c - 1 >= 3 : L -> R"));
    for source in [
        "K A - : M -> L\r\na b c if a <= b != c - A >= Q : L -> R\r\n",
        "King ACE - : Middle -> LEFT\ra b c IF a <= b != c - ace >= Queen : l -> r\r",
        "\u{FEFF}2,1,-:M->L#一\n\ta,\tb, c if a<=b!=c-1>=3:L->R # ü \u{1B}",
        "2\u{A0}1 \u{200B}— : M → L\na b c i\u{200B}f a ≤ b ≠ c − 1 ≥ 3 : L –> R",
        "２　１　－　：　Ｍ　－＞　Ｌ　＃ 注\nａ、ｂ，ｃ　ｉｆ　（ａ≦ｂ！＝ｃー１≧３）：Ｌ→Ｒ",
        "2 1 - : M -> L\nleft top r_2 if left <= top != r_2 - 1 >= 3 : left -> right",
    ] {
        assert_eq!(answers(&parse(source)), expected, "{source}");
    }
}

#[test]
fn every_encoding_gives_the_same_policy() {
    let conway = catalog::conway();
    let marked = format!("\u{FEFF}{}", conway.source().replace('\n', "\r\n"));
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let lines = conway.source().lines();
    let latin = lines.flat_map(|line| [line.as_bytes(), b" # caf\xE9\n"].concat()).collect();
    for bytes in [little, big, latin, marked.into_bytes()] {
        let rules = Rules::from_reader(&bytes[..], "test").unwrap();
        assert!(rules.lines().eq(conway.lines()));
        assert!(rules.source().starts_with("# By John Conway"));
    }
}

#[test]
fn a_rules_text_has_no_comment_and_single_spaces() {
    let rules = parse("# first\n\n  a\t b\u{B}*  :  L → M \u{85} # \u{1B}[2J");
    assert!(rules.lines().eq([RuleLine { line: 3, text: "a b * : L -> M" }]));
}

#[test]
fn a_name_is_the_one_given_else_the_stem_else_unnamed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rules");
    fs::write(&path, "* * * : any").unwrap();
    assert_eq!(Rules::from_path(&path).unwrap().named("given").name(), "given");
    assert_eq!(Rules::from_path(&path).unwrap().name(), "mine");
    assert_eq!(parse("* * * : any").name(), "unnamed");
}

#[test]
fn a_policy_written_out_as_a_table_is_the_same_policy() {
    let fzy = catalog::fzy();
    let source: String = View::all(20).map(|v| format!("{v} : {}\n", fzy.decide(v))).collect();
    assert!(source.len() < Rules::MAX_BYTES / 50);
    let rules = parse(&source);
    assert_eq!(Table::compile(20, &rules), Table::compile(20, &fzy));
    assert_eq!(rules.never_fire(20..=20), []);
}

#[test]
fn each_catalogue_policy_is_named_credited_and_has_no_idle_rule() {
    for entry in catalog::entries() {
        let rules = catalog::get(entry.name).unwrap();
        assert_eq!(rules.name(), entry.name);
        assert!(rules.source().starts_with("# "));
        assert_eq!(rules.never_fire(1..=9), [], "{}", entry.name);
    }
    assert_eq!(catalog::fails_at_9().name(), "fails-at-9");
    assert!(catalog::get("nobody").is_none());
}

#[test]
fn a_card_past_the_largest_deck_matches_no_view() {
    let text =
        "65536 - - : L -> R\n131073 - - : L -> R\n4294967295 * * : L -> R\n65535 - - : L -> M";
    let rules: Rules = text.parse().unwrap();
    let line = |top| rules.rule(View::from_numbers([top, 0, 0], 65_535)).map(|rule| rule.line);
    assert_eq!([1, 65_534, 65_535].map(line), [None, None, Some(4)]);
}
