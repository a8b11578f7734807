//! The rule files and reports in `fixtures/format-1/`, which every later release must read whole.

use std::fs;

use immobilizer::{Report, Rules, check};
use immobilizer_testkit::fixture_path;

#[test]
fn stored_reports_lose_nothing_and_replay_with_their_stored_rules() {
    let files = fs::read_dir(fixture_path("format-1")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"))
    {
        let (rules, text) = (
            Rules::from_path(path.with_extension("rules")).unwrap(),
            fs::read_to_string(&path).unwrap(),
        );
        for (report, line) in Report::read_all(&text).unwrap().iter().zip(text.lines()) {
            assert_eq!(serde_json::to_string(report).unwrap(), line);
            assert_eq!(check(report, &rules).unwrap().is_confirmed(), report.is_refuted());
            count += 1;
        }
    }
    assert_eq!(count, 23);
}
