//! The ways a report can be wrong.

use immobilizer_state::{Count, Move, Moves, State};

/// What the replay check found wrong with a report. Steps are numbered from 0, as it lists them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The number of states is not (N+2)!/2.
    #[error("it gives the wrong number of states for {0} cards")]
    StateCount(usize),
    /// Fields that cannot all be true, whatever the policy.
    #[error("it contradicts itself: {0}")]
    Inconsistent(&'static str),
    /// A state has the wrong number of cards.
    #[error("it is about {cards} cards, but the state {state} has {}", state.cards())]
    WrongSize {
        /// The state at fault.
        state: State,
        /// The report's number of cards.
        cards: usize,
    },
    /// A counterexample holds the goal, where the game ends.
    #[error("its counterexample reaches the goal, where the game ends")]
    ReachesGoal,
    /// The state said to have no move has one.
    #[error("it says that {state} has no move, but the policy plays {moves}")]
    HasMove {
        /// The state at fault.
        state: State,
        /// What the policy allows.
        moves: Moves,
    },
    /// Play meets a state with no move, where the report has it go on.
    #[error("play stops at {0}, which has no move")]
    NoMove(State),
    /// A listed move is not the policy's.
    #[error("step {step} plays {listed} from {state}, but the policy plays {moves}")]
    NotAllowed {
        /// The step at fault.
        step: u64,
        /// Its state.
        state: State,
        /// The move in the report.
        listed: Move,
        /// What the policy allows.
        moves: Moves,
    },
    /// A listed state is not where the previous move leads.
    #[error("step {step} is {listed}, but the move before it leads to {reached}")]
    Disconnected {
        /// The step at fault.
        step: u64,
        /// The state in the report.
        listed: Box<State>,
        /// The state that play reaches.
        reached: Box<State>,
    },
    /// The policy has a choice that the report does not account for.
    #[error("the policy has a choice at {0}, which the report does not settle")]
    UnsettledChoice(State),
    /// The cycle does not first return to its start after its stated length.
    #[error("its cycle does not first return to its start after {0} moves")]
    NotClosed(u64),
    /// The trap is not the set that allowed moves reach.
    #[error("the states that allowed moves reach from its trap do not number {0:#}")]
    TrapSize(Count),
    /// The worst start does not take the worst case's moves.
    #[error("its worst start does not reach the goal in exactly {0} moves")]
    WorstCase(u64),
}
