//! The set in which petgraph's traversals keep the states that they have met.

use immobilizer_state::StateIndex;
use petgraph::visit::VisitMap;

/// The states a petgraph traversal has met, one bit each. It grows as needed.
#[derive(Clone, Debug, Default)]
pub struct Visited(Vec<u64>);

impl Visited {
    pub(crate) fn with_room_for(states: u64) -> Visited {
        Visited(vec![0; narrow(states.div_ceil(64))])
    }

    fn word(&mut self, node: StateIndex) -> &mut u64 {
        let at = narrow(node.0 / 64);
        if at >= self.0.len() {
            self.0.resize(at + 1, 0);
        }
        &mut self.0[at]
    }
}

impl VisitMap<StateIndex> for Visited {
    fn visit(&mut self, node: StateIndex) -> bool {
        let is_new = !self.is_visited(&node);
        *self.word(node) |= bit(node);
        is_new
    }
    fn is_visited(&self, node: &StateIndex) -> bool {
        let word = usize::try_from(node.0 / 64).ok().and_then(|at| self.0.get(at));
        word.is_some_and(|word| word & bit(*node) != 0)
    }
    fn unvisit(&mut self, node: StateIndex) -> bool {
        let was_visited = self.is_visited(&node);
        if was_visited {
            *self.word(node) ^= bit(node);
        }
        was_visited
    }
}

fn bit(node: StateIndex) -> u64 {
    1 << (node.0 % 64)
}

/// A number of states as petgraph takes it, which gives no way to fail.
pub(crate) fn narrow(states: u64) -> usize {
    usize::try_from(states).expect("a 32-bit target numbers the states of at most 11 cards")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_set_is_empty_and_takes_any_state() {
        let (mut set, state, far) = (Visited::default(), StateIndex(1000), StateIndex(u64::MAX));
        assert!(!set.is_visited(&state) && !set.is_visited(&far) && !set.unvisit(far));
        assert!(set.visit(state) && !set.visit(state) && !set.is_visited(&StateIndex(1001)));
        assert!(set.unvisit(state) && !set.is_visited(&state));
    }
}
