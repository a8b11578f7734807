//! What ties the Coq proofs to this library, and the starts that take fzy longest.

use std::fmt::Write;

use immobilizer::{
    DenseIndex, Ending, Move, Moves, Policy, Stack, State, StateIndex, Tracer, View, catalog,
};

fn coq_state(state: &State) -> String {
    let cards =
        |stack| state.stack(stack).map(|card| card.to_string()).collect::<Vec<_>>().join(";");
    format!("([{}])", Stack::ALL.map(cards).join("],["))
}

fn coq_move(step: Move) -> String {
    format!("({},{})", step.from.letter(), step.to.letter())
}

fn coq_moves(moves: Moves) -> String {
    format!("[{}]", moves.iter().map(coq_move).collect::<Vec<_>>().join("; "))
}

/// What this library does, as claims about Coq's definitions. Coq checks them by computing.
fn tie() -> Result<String, std::fmt::Error> {
    let mut text = String::from(
        "(** Written by the test `the_coq_definitions_are_tied_to_the_library`, from what the library does. *)\n\n\
         From Coq Require Import List ZArith.\nFrom Immobilizer Require Import Puzzle FzyPolicy.\nImport ListNotations.\n\n\
         Fixpoint run p n k s : list state :=\n  \
         s :: match k, map (fun m => move m s) (decide p n s) with S k, [Some t] => run p n k t | _, _ => [] end.\n\n",
    );
    let mut claim = |claim: String| writeln!(text, "Goal {claim}. reflexivity. Qed.");
    for cards in 1..=9 {
        claim(format!("goal {cards} = {}", coq_state(&State::goal(cards).unwrap())))?;
    }
    for state in
        ["1 4 | 2 5 | 3 6", "- | 1 | -", "1 | - | 2"].map(|text| text.parse::<State>().unwrap())
    {
        for step in Stack::ALL.into_iter().flat_map(|from| Stack::ALL.map(|to| Move::new(from, to)))
        {
            let after = state
                .after(step)
                .map_or("None".into(), |next| format!("Some {}", coq_state(&next)));
            claim(format!("move {} {} = {after}", coq_move(step), coq_state(&state)))?;
        }
    }
    let fzy = catalog::fzy();
    // Three cards show all 15 shapes.
    for view in View::all(3) {
        let [a, b, c] = view.numbers();
        claim(format!("any {a} {b} {c} = {}", coq_moves(Moves::legal(view))))?;
        claim(format!("(fzy 3 {a} {b} {c})%Z = {}", coq_moves(fzy.decide(view))))?;
    }
    for (cards, start) in [(2, 7), (4, 77), (5, 1234), (6, 17_171)] {
        let start = DenseIndex::new(cards).unwrap().unrank(StateIndex(start)).unwrap();
        let (trace, mut states) = (Tracer::new().trace(&start, &fzy), vec![]);
        trace.replay(|_, state, _| {
            states.push(coq_state(state));
            Ok(())
        })?;
        states.pop();
        let (moves, start, run) = (trace.moves, &states[0], states.join("; "));
        claim(format!("run fzy {cards} {moves} {start} = [{run}; goal {cards}]"))?;
    }
    // What a policy sees, and in which order.
    claim("forall p, decide p 6 ([1;4],[],[3;6;2;5]) = (p 6 1 0 3)%Z".into())?;
    Ok(text)
}

#[test]
fn the_coq_definitions_are_tied_to_the_library() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/proofs/Tie.v");
    if std::env::var_os("UPDATE_TIE").is_some() {
        std::fs::write(path, tie().unwrap()).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(tie().unwrap().lines()), "set UPDATE_TIE to write it anew");
}

#[test]
fn a_family_of_starts_takes_fzy_the_conjectured_worst_case() {
    for cards in (3..=120).chain((121..1000).step_by(37)).chain([999, 1000]) {
        let even = 1 - cards % 2;
        let left: Vec<_> =
            (2 + even..cards).step_by(2).map(|card| format!("{} {card}", card + 1)).collect();
        let start: State =
            format!("{} | {}", left.join(" "), ["- | 1", "1 | 2"][even as usize]).parse().unwrap();
        let fzy = catalog::fzy();
        let trace = Tracer::new().trace(&start, &fzy);
        assert_eq!(
            (trace.ending, trace.moves),
            (Ending::Goal, 2 * cards * cards - 4 * cards + 8 + even)
        );
    }
}
