//! Graphs of at most 64 states, with a word for each set of states.

/// A set of states.
pub(super) type Mask = u64;

/// A set of states for each state.
pub(super) type Links = [Mask; 64];

pub(super) fn bit(state: u8) -> Mask {
    1 << state
}

pub(super) fn members(mut set: Mask) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let state = (set != 0).then(|| (set.trailing_zeros() & 63) as u8);
        set &= set.wrapping_sub(1);
        state
    })
}

/// For each of `states` that is on a cycle, its strongly connected component; for others, nothing.
///
/// `None` if some state has no way out of `states`. No state may be its own successor.
pub(super) fn cyclic_components(states: Mask, successors: &Links) -> Option<Links> {
    let mut components = [0; 64];
    let mut left = states;
    while let Some(state) = members(left).next() {
        let component = reaching(state, reachable(state, left, successors), successors);
        let beyond = members(component).fold(0, |all, s| all | successors[usize::from(s)]);
        if beyond & !component == 0 {
            return None;
        }
        if component != bit(state) {
            members(component).for_each(|member| components[usize::from(member)] = component);
        }
        left &= !component;
    }
    Some(components)
}

/// The states that `start` reaches without leaving `within`.
fn reachable(start: u8, within: Mask, successors: &Links) -> Mask {
    let (mut seen, mut done) = (bit(start), 0);
    while let Some(state) = members(seen & !done).next() {
        seen |= successors[usize::from(state)] & within;
        done |= bit(state);
    }
    seen
}

/// The states that reach `end` without leaving `within`.
fn reaching(end: u8, within: Mask, successors: &Links) -> Mask {
    let mut seen = bit(end);
    loop {
        let before = seen;
        for state in members(within & !seen) {
            seen |= Mask::from(successors[usize::from(state)] & seen != 0) << state;
        }
        if seen == before {
            return seen;
        }
    }
}
