//! Counts the cycles of a refuted policy without choices, and the starts that each one traps.
//!
//! The states fall into trees: the goal's, one for each state with no move, and one for each cycle.
//! Three methods are tried, cheapest first. None counts a tree twice, so once the sizes add up to the
//! stuck count there is no other tree.
//!
//! 1. A sample of starts finds a few large trees.
//! 2. `families` adds the many small trees whose cycles stay near the tops of the stacks.
//! 3. `marking` finds every tree, with a bit for each state.

mod families;
mod marking;
mod weighing;

use std::cmp::Reverse;

use immobilizer_limits::Stop;
use immobilizer_state::PackedState;

use crate::{
    fate::{Cycle, Fate, watched_fate},
    site::Site,
    stuck::sample,
    tree::Visitor,
};

/// How many of the largest basins a report lists.
const LISTED_BASINS: usize = 3;
/// A tree of more states than this is large, and goes to the vector walk.
const SMALL_TREE: u64 = 512;

/// A tree is minor if it is small, or holds no more than one in this many of the stuck states.
const MINOR_SHARE: u64 = 32;
/// A sample is given up after it meets this many minor trees.
const MINOR_TREES: usize = 4;
/// It plays one move for this many states.
const STATES_PER_SAMPLE_MOVE: u64 = 16;
/// No round of `families` begins after one that played a move for every this many states.
const STATES_PER_FAMILY_MOVE: u64 = 16;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Census {
    pub(crate) stuck: u64,
    pub(crate) cycles: u64,
    pub(crate) shortest: Option<Cycle>,
    /// The cycles that trap the most starts, most first.
    pub(crate) basins: Vec<(Reverse<u64>, Cycle)>,
}

impl Census {
    /// Adds a tree of `starts` states.
    #[inline(always)]
    fn add(&mut self, fate: Fate, starts: u64) {
        self.stuck += starts;
        if let Some(cycle) = fate.cycle() {
            self.cycles += 1;
            self.offer(starts, cycle);
        }
    }

    /// Whether this cycle would be shown, as the shortest or for the `starts` that it traps.
    #[inline(always)]
    fn would_show(&self, starts: u64, cycle: Cycle) -> bool {
        self.shortest.is_none_or(|shortest| cycle < shortest)
            || self
                .basins
                .get(LISTED_BASINS - 1)
                .is_none_or(|last| (Reverse(starts), cycle) < *last)
    }

    #[inline(always)]
    fn offer(&mut self, starts: u64, cycle: Cycle) {
        if self.would_show(starts, cycle) {
            self.shortest = self.shortest.into_iter().chain([cycle]).min();
            self.basins.push((Reverse(starts), cycle));
            self.basins.sort();
            self.basins.truncate(LISTED_BASINS);
        }
    }

    fn merge(mut self, other: Census) -> Census {
        other.basins.into_iter().for_each(|(Reverse(starts), cycle)| self.offer(starts, cycle));
        Census {
            stuck: self.stuck + other.stuck,
            cycles: self.cycles + other.cycles,
            shortest: self.shortest.into_iter().chain(other.shortest).min(),
            basins: self.basins,
        }
    }
}

/// The census of a policy that has this many `stuck` states, if the two methods that need little
/// memory give it. `seen` hears of each cycle that the sample meets, before its tree is walked.
pub(crate) fn without_marking(
    site: Site,
    stuck: u64,
    seen: &mut dyn FnMut(Cycle),
) -> Result<Option<Census>, Stop> {
    let forest = Forest::new(site)?;
    let (sampled, roots) = large_trees(forest, stuck, seen)?;
    let budget = site.graph.index().states() / STATES_PER_FAMILY_MOVE;
    families::complete(sampled, Forest { counted: &roots, ..forest }, stuck, budget)
}

/// The census of any policy.
pub(crate) fn by_marking(site: Site) -> Result<Census, Stop> {
    marking::census(Forest::new(site)?)
}

/// The large trees that a sample of starts falls into, and their roots.
fn large_trees(
    forest: Forest,
    stuck: u64,
    seen: &mut dyn FnMut(Cycle),
) -> Result<(Census, Vec<PackedState>), Stop> {
    let site = forest.site;
    let (mut census, mut roots, mut minor) = (Census::default(), vec![], 0);
    site.watch.begin("trying some starts", None)?;
    for fate in sample(site, site.graph.index().states() / STATES_PER_SAMPLE_MOVE) {
        let fate = fate?;
        if fate.root() != site.graph.goal() && !roots.contains(&fate.root()) {
            fate.cycle().into_iter().for_each(&mut *seen);
            let starts = forest.size(fate.root(), &|_| ())?;
            if starts > SMALL_TREE {
                roots.push(fate.root());
                census.add(fate, starts);
            }
            minor += usize::from(starts <= SMALL_TREE.max(stuck / MINOR_SHARE));
            if census.stuck == stuck || minor == MINOR_TREES {
                break;
            }
        }
    }
    Ok((census, roots))
}

/// The trees of stuck states.
#[derive(Clone, Copy)]
struct Forest<'a> {
    site: Site<'a>,
    /// The root that play would come to if it went on from the goal.
    beyond_goal: PackedState,
    /// The roots of the large trees that are counted already.
    counted: &'a [PackedState],
}

impl<'a> Forest<'a> {
    fn new(site: Site<'a>) -> Result<Forest<'a>, Stop> {
        let goal = site.graph.goal();
        let next = site.graph.moves_of_view(goal).first().map_or(goal, |step| goal.after(step));
        let beyond_goal = watched_fate(site.watch, site.only_move(), next, &mut 0)?.root();
        Ok(Forest { site, beyond_goal, counted: &[] })
    }

    /// Walks the tree of a state with no move, or of the least state of a cycle, and counts it.
    fn size(self, root: PackedState, visit: Visitor) -> Result<u64, Stop> {
        let ends = [root, self.site.graph.goal()];
        let ends = if root == self.beyond_goal { &ends[..] } else { &ends[..1] };
        Ok(self.site.tree(ends, visit)?.states())
    }
}

#[cfg(all(test, testkit))]
mod tests;
