//! The index, the packed form and the notation agree with the plain state.

use std::collections::{BTreeMap, BTreeSet};

use immobilizer_state::*;

fn all(cards: usize) -> Vec<State> {
    let index = DenseIndex::new(cards).unwrap();
    (0..index.states()).map(|at| index.unrank(StateIndex(at)).unwrap()).collect()
}

#[test]
fn the_index_is_a_bijection() {
    for (cards, count) in (1..).zip([3, 12, 60, 360, 2520, 20160, 181440]) {
        let (index, states) = (DenseIndex::new(cards).unwrap(), all(cards));
        assert_eq!(states.iter().collect::<BTreeSet<_>>().len(), count);
        assert_eq!(Count::states(cards), count as u64);
        for ((at, packed), state) in (0..).map(StateIndex).zip(index.iter()).zip(&states) {
            assert_eq!((index.rank(state), &packed.unpack()), (Some(at), state));
        }
        assert_eq!(index.unrank(StateIndex(count as u64)), None);
        assert_eq!(index.goal().unpack(), State::goal(cards).unwrap());
    }
}

#[test]
fn rank_undoes_unrank_at_every_size() {
    for cards in 8..=15 {
        let index = DenseIndex::new(cards).unwrap();
        let last = index.states() - 1;
        for at in (0..last).step_by(last as usize / 5003).chain(last - 200..=last) {
            let state = index.unrank(StateIndex(at)).unwrap();
            assert_eq!(index.rank(&state), Some(StateIndex(at)));
        }
    }
    assert!(DenseIndex::new(0).is_err() && DenseIndex::new(16).is_err());
    assert_eq!(DenseIndex::new(3).unwrap().rank(&State::goal(4).unwrap()), None);
}

#[test]
fn packed_states_move_and_sort_like_plain_ones() {
    let mut states = all(5);
    states.sort();
    let packed: Vec<_> = states.iter().map(|state| PackedState::new(state).unwrap()).collect();
    assert!(packed.is_sorted());
    for (state, packed) in states.iter().zip(packed) {
        for step in Move::ALL {
            let legal = Moves::legal(state.view()).contains(step);
            assert_eq!(state.after(step), legal.then(|| packed.after(step).unpack()));
        }
    }
}

#[test]
fn a_view_knows_its_states() {
    for cards in 1..=5 {
        let mut by_view = BTreeMap::<View, BTreeSet<State>>::new();
        for state in all(cards).into_iter().filter(|state| !state.is_goal()) {
            by_view.entry(state.view()).or_default().insert(state);
        }
        assert!(View::all(cards).eq(by_view.keys().copied()));
        for (view, states) in by_view {
            assert_eq!(view.states(), states.len() as u64);
            assert_eq!(view.least_state().as_ref(), states.first());
        }
    }
}

#[test]
fn a_state_may_be_typed_in_many_ways() {
    for text in ["3 2|-|1", "3,2 | | 1", "Q k | - | ace", "30, 20 | – | 10", "３　２｜－｜１"]
    {
        assert_eq!(text.parse::<State>().unwrap().to_string(), "3 2 | - | 1", "{text}");
    }
}

#[test]
fn a_parsed_state_tells_whether_its_cards_were_renumbered() {
    for (text, state, renumbered) in [
        ("3 2 | - | 1", "3 2 | - | 1", false),
        ("03 02 | - | 01", "3 2 | - | 1", false),
        ("Q K | - | A", "3 2 | - | 1", false),
        ("12 11 10 9 8 7 | 6 5 4 | 3 2 1", "12 11 10 9 8 7 | 6 5 4 | 3 2 1", false),
        ("30 20 | - | 10", "3 2 | - | 1", true),
        ("4 2 | - | 1", "3 2 | - | 1", true),
        ("13 | 12 | 11", "3 | 2 | 1", true),
        ("- | 7 | -", "- | 1 | -", true),
    ] {
        let parsed: ParsedState = text.parse().unwrap();
        assert_eq!((parsed.state.to_string(), parsed.renumbered), (state.into(), renumbered));
    }
}

#[test]
fn folding_gives_a_digit_only_for_that_digit_in_another_typeface() {
    let folded = |c| fold(c).ok().map(String::from_iter);
    let gives_digit = |&c: &char| folded(c).is_some_and(|text| text.contains(char::is_numeric));
    let digits: Vec<_> = ('\0'..=char::MAX).filter(gives_digit).filter_map(folded).collect();
    // ASCII, full-width, and the five mathematical typefaces.
    assert_eq!(digits.concat(), "0123456789".repeat(7));
    assert!("²₂ⁿ⁻½②⑵⒉❷Ⅱⅱ㎡".chars().all(|c| folded(c).is_none()));
}

#[test]
fn a_bad_state_names_its_fault() {
    for (text, message) in [
        ("3 2 | 2 | 1", "card 2 appears twice"),
        ("Q | - | A", "card K is missing"),
        ("1 2 | 3", "not 2"),
        ("1 x | - | -", "`x` is not a card"),
        ("A 2 | - | -", "not both"),
        ("- | - | -", "at least 1 card"),
        ("3 2 | 0 | 1", "0 could be a card or an empty stack"),
        ("1,000 | 2 | 3", "0 could be"),
        ("321 | - | -", "`321` could be one card or several"),
        ("32 | - | 1", "`32` could be"),
        ("4 21 | 3 | -", "`21` could be"),
        ("- | 752 | -", "`752` could be"),
        ("10987 | 654 | 321", "`10987` could be"),
        ("1 2 3 4 5 6 7 8 910 | - | -", "`910` could be"),
        ("2³ | 1 | 4", "`³` is not a plain digit"),
        ("①② | 3 | 4", "`①` is not a plain digit"),
    ] {
        let error = text.parse::<State>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
    let error = serde_json::from_str::<State>(r#"{"left":[1,3],"middle":[],"right":[]}"#);
    assert!(error.unwrap_err().to_string().contains("card 2 is missing"));
}

#[test]
fn counts_pass_every_machine_integer() {
    let count = Count::states(33);
    let json = serde_json::to_string(&count).unwrap();
    assert_eq!(json, r#""5166573983193072464833325668761600000000""#);
    assert_eq!(serde_json::from_str::<Count>(&json).unwrap(), count);
    assert_eq!(format!("{:#}", Count::states(9)), "19,958,400");
    assert_eq!(Count::states(300).ratio(&Count::states(299)), 302.0);
    for bad in [r#""""#, r#""+1""#, r#""1_0""#, r#""0360""#, "7"] {
        assert!(serde_json::from_str::<Count>(bad).is_err(), "{bad}");
    }
}

#[test]
fn the_cycle_finder_gives_the_exact_length() {
    for (tail, length) in (0..20).flat_map(|tail| (1..20).map(move |length| (tail, length))) {
        let mut finder = CycleFinder::new(0);
        let state = |moves: u64| if moves < tail { moves } else { tail + (moves - tail) % length };
        assert_eq!((1..200).find_map(|moves| finder.visit(&state(moves))), Some(length));
    }
}

#[test]
fn a_count_of_states_is_known_for_what_it_is() {
    for cards in (1..300).chain([4096, 65_535]) {
        let states = Count::states(cards);
        assert!(states.is_states_of(cards) && !states.is_states_of(cards + 1), "{cards}");
    }
    assert!(!Count::from(3).is_states_of(usize::MAX), "and that takes no time");
}

#[test]
fn a_cursor_unranks_in_any_order() {
    let (index, states) = (DenseIndex::new(4).unwrap(), all(4));
    assert!(index.iter().map(PackedState::unpack).eq(states.iter().cloned()));
    assert_eq!((index.cards(), index.splits()), (4, 15));
    let mut cursor = index.cursor();
    for at in [1, 7, 359].into_iter().flat_map(|stride| (5..365).map(move |k| k * stride % 360)) {
        assert_eq!(cursor.unrank(StateIndex(at as u64)).unpack(), states[at]);
    }
}

#[test]
fn each_view_has_a_slot_of_its_own() {
    let slots: Vec<_> = View::all(5).map(View::slot).collect();
    assert!(slots.is_sorted_by(|a, b| a < b) && slots[slots.len() - 1] < 6 * 6 * 6);
}

#[test]
fn packed_states_are_equal_only_if_they_are_the_same() {
    // Among decks of several sizes, two states can differ in one stack alone.
    let states: Vec<_> = (1..=4).flat_map(all).collect();
    let packed: Vec<_> = states.iter().map(|state| PackedState::new(state).unwrap()).collect();
    for (at, one) in packed.iter().enumerate() {
        assert!(packed.iter().enumerate().all(|(other, two)| (one == two) == (at == other)));
    }
}

#[test]
fn a_packed_state_shows_its_cards_and_is_built_from_its_links() {
    let large =
        ["15 3 9 | 1 14 2 8 13 | 4 12 5 11 6 10 7".parse().unwrap(), State::goal(15).unwrap()];
    for state in all(4).into_iter().chain(large) {
        let (packed, mut under) = (PackedState::new(&state).unwrap(), 0);
        for stack in Stack::ALL {
            let cards: Vec<_> = state.stack(stack).map(usize::from).chain([0]).collect();
            assert!((0..cards.len()).all(|depth| packed.number_at(stack, depth) == cards[depth]));
            cards.windows(2).for_each(|pair| under |= (pair[1] as u64) << (4 * pair[0]));
        }
        assert_eq!(packed.tops(), state.view().numbers());
        assert_eq!(PackedState::from_links(packed.tops().map(u32::from), under).unpack(), state);
        for step in Moves::legal(state.view()).iter() {
            let mut next = packed;
            packed.write_after(step, &mut next);
            assert_eq!(Some(next.unpack()), state.after(step));
        }
    }
}
