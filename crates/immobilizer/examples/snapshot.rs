//! Proves a policy of your own in a test, and snapshots the report with insta.
//!
//! Run it with `cargo test --example snapshot`.

use immobilizer::{Error, Move, Policy, Stack::*, from_fn, verify_policy};

/// Takashi Chiba's policy, from Peter Winkler's column in CACM 57(6), 2014.
fn mine() -> impl Policy {
    from_fn("mine", |view| match (view.left, view.middle, view.right) {
        (Some(a), Some(b), Some(c)) if (a < b) != (a.min(b) < c && c < a.max(b)) => {
            Move::new(Left, Right)
        }
        (Some(_), Some(_), None) => Move::new(Left, Right),
        (_, Some(_), _) => Move::new(Middle, Right),
        (_, None, Some(_)) => Move::new(Right, Left),
        (_, None, None) => Move::new(Left, Middle),
    })
}

fn main() -> Result<(), Error> {
    println!("{}", verify_policy(6, &mine())?);
    Ok(())
}

#[test]
fn my_policy_sorts_six_cards() -> Result<(), Error> {
    let report = verify_policy(6, &mine())?;
    assert!(report.is_proved(), "{report}");
    insta::assert_json_snapshot!(report);
    Ok(())
}
