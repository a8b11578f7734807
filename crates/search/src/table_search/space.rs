//! Every state and every legal move of one small game, as arrays.
//!
//! A search looks at each state millions of times, so states and views are plain positions here.

use immobilizer_state::{CardsError, DenseIndex, Move, Moves, View};

/// A table: one legal move for each view, in the order of [`Space::views`].
pub(super) type Answers = Vec<Move>;

pub(super) struct Space {
    pub(super) views: Vec<View>,
    pub(super) goal: usize,
    /// For each view, the states other than the goal that show it.
    pub(super) showing: Vec<Vec<usize>>,
    /// For each state other than the goal, its view.
    pub(super) view_of: Vec<usize>,
    /// For each state, source and target, the state reached: itself if the move is illegal.
    after: Vec<[[u32; 3]; 3]>,
}

impl Space {
    pub(super) fn new(cards: usize) -> Result<Space, CardsError> {
        let index = DenseIndex::new(cards)?;
        let rank = |state| index.rank_packed(state).0 as usize;
        let views: Vec<_> = View::all(cards).collect();
        let (goal, states) = (rank(index.goal()), index.states() as usize);
        let mut showing = vec![vec![]; views.len()];
        let mut view_of = vec![usize::MAX; states];
        let mut after = vec![[[0; 3]; 3]; states];
        for state in index.iter() {
            let (at, view) = (rank(state), View::from_numbers(state.tops(), cards));
            after[at] = [[at as u32; 3]; 3];
            for step in Moves::legal(view).iter() {
                after[at][step.from as usize][step.to as usize] = rank(state.after(step)) as u32;
            }
            if at != goal {
                view_of[at] = views.binary_search(&view).expect("every view is listed, in order");
                showing[view_of[at]].push(at);
            }
        }
        Ok(Space { views, goal, showing, view_of, after })
    }

    pub(super) fn states(&self) -> usize {
        self.after.len()
    }

    #[inline]
    pub(super) fn after(&self, state: usize, step: Move) -> usize {
        self.after[state][step.from as usize][step.to as usize] as usize
    }

    /// The legal moves of each view.
    pub(super) fn legal(&self) -> Vec<Moves> {
        self.views.iter().map(|&view| Moves::legal(view)).collect()
    }

    /// The moves that each state needs for a player who sees everything but keeps to `allowed`, or
    /// nothing if some state cannot win. No table within `allowed` needs fewer.
    pub(super) fn distances(&self, allowed: &[Moves]) -> Option<Vec<usize>> {
        let mut distances = vec![usize::MAX; self.states()];
        distances[self.goal] = 0;
        let mut queue = vec![self.goal];
        for at in 0..self.states() {
            let state = *queue.get(at)?;
            for step in Move::ALL {
                let before = self.after(state, step);
                if distances[before] == usize::MAX
                    && allowed[self.view_of[before]].contains(step.reversed())
                {
                    distances[before] = distances[state] + 1;
                    queue.push(before);
                }
            }
        }
        Some(distances)
    }

    /// The moves that each state needs under a winning table.
    pub(super) fn depths(&self, table: &[Move]) -> Vec<usize> {
        let allowed: Vec<_> = table.iter().copied().map(Moves::from).collect();
        self.distances(&allowed).expect("the table wins")
    }

    /// The worst case of a winning table.
    pub(super) fn worst(&self, table: &[Move]) -> usize {
        self.depths(table).into_iter().max().unwrap_or(0)
    }

    /// The views that each cycle of `table` passes through. There are none if it wins.
    pub(super) fn cycles(&self, table: &[Move]) -> Vec<Vec<usize>> {
        let mut is_seen = vec![false; self.states()];
        is_seen[self.goal] = true;
        let mut cycles = vec![];
        for start in 0..self.states() {
            let (mut path, mut state) = (vec![], start);
            while !is_seen[state] {
                is_seen[state] = true;
                path.push(state);
                state = self.after(state, table[self.view_of[state]]);
            }
            if let Some(entry) = path.iter().position(|&passed| passed == state) {
                let mut views: Vec<_> = path[entry..].iter().map(|&s| self.view_of[s]).collect();
                views.sort_unstable();
                views.dedup();
                cycles.push(views);
            }
        }
        cycles.sort_unstable();
        cycles.dedup();
        cycles
    }
}
