//! Bad rule files are refused with a place and a fix.

use std::io;

use immobilizer_policy::{Rules, RulesError};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

fn refusal(source: &str) -> RulesError {
    source.parse::<Rules>().expect_err(source)
}

#[test]
fn an_error_shows_file_line_column_source_and_fix() {
    let source = "# mine\r\na b c if a < d : L -> M\r\n";
    let error = Rules::from_reader(source.as_bytes(), "mine.rules").unwrap_err();
    let expected = "\
mine.rules:2:14: `d` is an unknown name
  |
2 | a b c if a < d : L -> M
  |              ^
  |
  = help: bind it in one of this rule's patterns, or write `a`, `b`, `c`, `n` or a number";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn each_mistake_is_located_and_explained() {
    for (source, column, words) in [
        ("a b : L -> M", 5, "pattern for the right stack"),
        ("a b c d : L -> M", 7, "three patterns"),
        ("a b c L -> M", 7, "`if` or `:`"),
        ("a b c :  # what", 8, "the end of the line"),
        ("a b c : L => M", 11, "`L -> M`"),
        ("a b c : L -> X", 14, "`L`, `M` or `R`"),
        ("a b c : L -> left", 9, "`L -> M` or `L -> R`"),
        ("a - c : L -> M | M -> R", 18, "pattern says is empty"),
        ("a b c : L -> M | left -> m", 18, "listed twice"),
        ("a b c : L -> M, M -> R", 15, "`|` between choices"),
        ("a b c : any | L -> M", 13, "alone"),
        ("a any c : any", 3, "`*` (anything)"),
        ("0 b c : any", 1, "write `-`"),
        ("1a b c : any", 1, "not a number"),
        ("a k c : any", 3, "`K` or `king`"),
        ("a b c if a < q : any", 14, "`Q` or `queen`"),
        ("a n c : any", 3, "`if x == n`"),
        ("a Top c : any", 3, "write `top`"),
        ("* A * : any # king", 3, "write `ace`"),
        ("a b a : any", 5, "bound twice"),
        ("a b c if a : any", 10, "not a condition"),
        ("a b c if not a % 2 : any", 14, "not a condition"),
        ("a b c if a < b and c : any", 20, "not a condition"),
        ("a b c if (a < b) + 1 > 0 : any", 11, "not a number"),
        ("a b c if a = b : any", 12, "write `==`"),
        ("a b c if a < b && b < c : any", 16, "write `and`"),
        ("a b c if (a < b : any", 17, "close each"),
        ("a b c if a < b L -> M", 16, "write `:`"),
        ("a b c if a % 0 == 1 : any", 14, "divides by zero"),
        ("a b c if a % -2 == 1 : any", 14, "positive"),
        ("a b c if a % (b - c) == 1 : any", 14, "positive"),
        ("a b c if a < 99999999999999999999999 : any", 14, "up to 4294967295"),
        ("ａ\tｂ\u{200B}　ｃ if ａ ≤ ｄ : any", 15, "`d` is an unknown name"),
        ("a\0 \0b\0", 2, "byte-order mark"),
        ("\u{1B}[32ma b c : any", 1, "colour codes"),
        ("a b c if n > 2³ : any", 15, "`³` is not a plain digit"),
        ("ａ  1₂ c : any", 5, "digits 0 to 9"),
        ("a b c if a < ①② : any", 14, "not a plain digit"),
        ("a b c if a < 1½ : any", 15, "not a plain digit"),
        ("⒈ a b c : any", 1, "not a plain digit"),
        ("1. a b c : any", 1, "remove the numbering"),
        ("12) a b c if a < b : any", 1, "line number"),
        ("(1) - b c : any", 1, "line number"),
        ("1: 2 1 - : any", 1, "line number"),
        ("Rule 1: a b c : any", 1, "line number"),
        ("1\t2 1 - : any", 1, "line number, or has four patterns"),
        ("1 : L -> M", 3, "pattern for the middle stack"),
        ("1 b c : L -> X", 14, "`L`, `M` or `R`"),
        ("left middle right", 1, "header row"),
        ("L M R move", 1, "put `#` before it"),
        ("left, middle, right : move", 1, "header row"),
        ("| Left | Middle | Right | Action |", 1, "header row"),
        ("left middle right L -> M", 19, "`if` or `:`"),
        ("l m r : anny", 9, "`any` alone"),
        ("else : L -> M", 1, "no `else`"),
        ("Otherwise L -> M", 1, "`* * * : L -> M`"),
        ("default: any", 1, "no `default`"),
        ("a b c else : any", 7, "no `else`"),
        ("a b c if a < b : L -> M else R -> M", 25, "later rule"),
    ] {
        let RulesError::Syntax(error) = refusal(source) else { panic!("{source}") };
        assert_eq!((error.line, error.column), (1, column), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_word_that_no_guard_uses_is_not_taken_for_a_name() {
    for word in ["empty", "none", "trey", "jack", "kign", "mt", "vidé", "no_card", "n_a", "stop"] {
        let source = format!("a b c if a < b : any\na {word} other : any\n{word} * * : any");
        let RulesError::Syntax(error) = refusal(&source) else { panic!("{source}") };
        assert_eq!((error.line, error.column), (2, 3), "{error}");
        assert!(error.message.starts_with(&format!("`{word}` is read as a name")), "{error}");
        assert!(["`-`", "a number", "`_`"].iter().all(|fix| error.fix.contains(fix)), "{error}");
    }
}

#[test]
fn a_name_may_go_unused_if_it_is_a_letter_a_place_or_a_card() {
    let names = "x x1 x_2 é left middle mid right top card left_top topright ltop card2 card_a";
    for name in names.split(' ') {
        assert!(format!("{name} * * : any").parse::<Rules>().is_ok(), "{name}");
    }
}

#[test]
fn one_use_anywhere_in_the_file_makes_a_word_a_name() {
    let source = "low high * : any\nlow * high if low < high : any\n* low * : any # 2³";
    assert!(source.parse::<Rules>().is_ok());
}

#[test]
fn a_king_anywhere_in_the_file_makes_a_the_ace() {
    assert!("A * * : any\na * * if a == king : any".parse::<Rules>().is_ok());
}

#[test]
fn a_file_with_no_rule_is_refused() {
    for source in ["", "\u{FEFF}", "# only this\n\n"] {
        assert!(matches!(refusal(source), RulesError::NoRule { .. }));
    }
}

#[test]
fn endless_input_is_refused() {
    let error = Rules::from_reader(io::repeat(b' '), "standard input").unwrap_err();
    assert!(error.to_string().starts_with("standard input is larger than 16 MiB"), "{error}");
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("missing.rules")] {
        let message = Rules::from_path(path).unwrap_err().to_string();
        assert!(message.contains(path.to_str().unwrap()), "{message}");
    }
}

#[test]
fn a_huge_line_gives_a_short_message() {
    let huge = |text: &str| text.repeat(1 << 20);
    for (guard, words) in [
        (huge("("), "more than 64 deep"),
        (huge("9"), "too large"),
        (huge("x"), "unknown name"),
        (huge("X"), "no capitals"),
        (huge("1+") + "1", "not a condition"),
        (huge("1+") + "?" + &huge("語"), "found `?`"),
    ] {
        let message = refusal(&format!("a b c if {guard} : any")).to_string();
        assert!(message.len() < 700 && message.contains(words), "{message}");
    }
}

#[test]
fn damaged_rules_never_panic_or_reach_the_terminal_with_a_control_character() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let noise: Vec<char> =
        "aAkn019_-*+%<=>!():|,# \t\r\n\0\u{1B}\u{9B}\u{202E}\u{200B}\u{301}¨½ﷺ語ａ→≠😀"
            .chars()
            .collect();
    let is_safe = |text: &str| !text.contains(|c: char| c.is_control() || c == '\u{202E}');
    for _ in 0..20_000 {
        let mut source: Vec<char> = "a 2 c if not (a % 2 < -c) : L -> M | R -> L".chars().collect();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..source.len());
            source.splice(at..at + random.random_range(0..2), noise.choose(&mut random).copied());
        }
        let source = String::from_iter(source);
        match Rules::from_reader(source.as_bytes(), "\u{1B}[2J") {
            Ok(rules) => assert!(rules.lines().all(|rule| is_safe(rule.text)), "{source:?}"),
            Err(error) => assert!(error.to_string().split('\n').all(is_safe), "{source:?}"),
        }
    }
}
