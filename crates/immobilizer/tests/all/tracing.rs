//! A trace ends where the oracle says.

use immobilizer::{Ending, State, Tracer, catalog};
use immobilizer_testkit::{Oracle, named, varied};

#[test]
fn a_trace_ends_at_the_goal_a_dead_end_or_the_first_repeat() {
    for seed in 0..40 {
        let policy = varied(4, seed, 0.0);
        let oracle = Oracle::new(4, &policy);
        for start in oracle.all() {
            let (trace, path) =
                (Tracer::new().trace(&oracle.states[start], &policy), oracle.reachable(start));
            let (ending, moves) = match oracle.cycle_from(start, |_| true) {
                Some(cycle) => (Ending::Cycle { length: cycle.len() as u64 }, path.len()),
                None if path.contains(&oracle.goal) => (Ending::Goal, path.len() - 1),
                None => (Ending::NoMove, path.len() - 1),
            };
            assert_eq!((trace.ending, trace.moves), (ending, moves as u64));
        }
    }
}

#[test]
fn a_move_limit_cuts_a_run_off() {
    let start: State = "3 2 | - | 1".parse().unwrap();
    let ending = |limit| Tracer::new().max_moves(limit).trace(&start, &catalog::fzy()).ending;
    assert_eq!([ending(13), ending(14)], [Ending::CutOff, Ending::Goal]);
}

#[test]
fn coins_that_revisit_a_state_make_no_cycle_and_replay_alike() {
    let (start, policy) = ("3 2 | 4 | 1".parse().unwrap(), named("random"));
    for seed in 0..20 {
        let trace = Tracer::new().seed(seed).trace(&start, &policy);
        assert_eq!(trace.ending, Ending::Goal);
        let check = |step, state: &State, _| {
            if state.is_goal() == (step == trace.moves) { Ok(()) } else { Err(step) }
        };
        assert_eq!(trace.replay(check), Ok(()));
    }
}
