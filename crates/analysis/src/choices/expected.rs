//! The expected number of moves under random choices, with a bound on the error.
//!
//! The expectations h solve h = 1 + Ph, with h = 0 at the goal. Take any guess g, and let r be the
//! largest |1 + Pg - g|. Since (I - P) has an inverse with no negative entry, and that inverse takes
//! the all-ones vector to h, every entry of g is within r times its true value. So the bound rests
//! on one check of the final guess, and not on the method that found it.
//!
//! The method is BiCGSTAB, preconditioned with a Gauss-Seidel sweep outwards from the goal. One sweep
//! alone solves a policy without choices. All sums run in one order, so the result is reproducible.

use immobilizer_limits::{Buffer, Stop};
use immobilizer_report::Expected;
use immobilizer_state::StateIndex;

use crate::site::Site;

/// The error stated in a report. Half is for the solver, half for rounding to `DIGITS` digits.
const RELATIVE_ERROR: f64 = 1e-5;
const DIGITS: usize = 7;
/// The solver starts afresh from its best guess this often.
const STEPS_PER_RESTART: usize = 400;
const STEPS_PER_CHECK: usize = 5;
const MAX_RESTARTS: usize = 50;

/// The states in order of their least distance from the goal, and their successors in that order.
struct Chain<'a> {
    degrees: Buffer<'a, u8>,
    successors: Buffer<'a, u32>,
}

impl<'a> Chain<'a> {
    /// Every state must be able to reach the goal.
    fn new(site: Site<'a>) -> Result<Chain<'a>, Stop> {
        let (graph, index, watch) = (site.graph, site.graph.index(), site.watch);
        let states = u32::try_from(index.states()).map_err(|_| Stop::Work)?;
        let mut order = watch.zeroed::<u32>(states.into())?;
        let mut place = watch.zeroed::<u32>(states.into())?;
        let mut degrees = watch.zeroed::<u8>(states.into())?;
        let rank = |state| index.rank_packed(state).0 as usize;
        let state = |rank: u32| index.unrank_packed(StateIndex(rank.into()));
        // The goal has place 0 and is no predecessor, so 0 also marks a state not yet met.
        order[0] = rank(graph.goal()) as u32;
        let mut met = 1;
        for at in 0..states as usize {
            watch.check_at(at as u64)?;
            let here = state(order[at]);
            degrees[at] = graph.moves(here).len() as u8;
            for before in graph.predecessors(here).map(|(_, before)| rank(before)) {
                if place[before] == 0 {
                    (order[met], place[before]) = (before as u32, met as u32);
                    met += 1;
                }
            }
        }
        let mut successors = watch.zeroed(degrees.iter().map(|&moves| u64::from(moves)).sum())?;
        let targets = order.iter().flat_map(|&at| graph.successors(state(at)));
        for ((slot, (_, next)), turn) in successors.iter_mut().zip(targets).zip(0..) {
            watch.check_at(turn)?;
            *slot = place[rank(next)];
        }
        Ok(Chain { degrees, successors })
    }

    /// Each state but the goal, with its successors.
    fn rows(&self) -> impl Iterator<Item = (usize, &[u32])> {
        let mut rest = &self.successors[..];
        let degrees = self.degrees.iter().enumerate().skip(1);
        degrees.filter_map(move |(at, &degree)| Some((at, rest.split_off(..degree.into())?)))
    }

    /// Sets `change` to what one sweep of x = cost + Px would take away from `values`.
    fn sweep(&self, cost: f64, values: &[f64], change: &mut [f64]) {
        change.copy_from_slice(values);
        self.rows().for_each(|(at, next)| change[at] = cost + mean(change, next));
        change.iter_mut().zip(values).for_each(|(swept, value)| *swept = value - *swept);
    }

    /// The r of the module's header, with room for the rounding in computing it.
    fn residual(&self, guess: &[f64]) -> f64 {
        let error = |(at, next): (usize, &[u32])| {
            (1.0 + mean(guess, next) - guess[at]).abs() + 8.0 * f64::EPSILON * guess[at].abs()
        };
        // A NaN sorts above every number, and then fails every comparison.
        self.rows().map(error).map(f64::abs).max_by(f64::total_cmp).unwrap_or(0.0)
    }
}

fn mean(values: &[f64], among: &[u32]) -> f64 {
    among.iter().map(|&at| values[at as usize]).sum::<f64>() / among.len() as f64
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(to: &mut [f64], factor: f64, from: &[f64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

/// The policy must win with probability 1.
pub(super) fn expected_moves(site: Site) -> Result<Expected, Stop> {
    let (states, watch) = (site.graph.index().states(), site.watch);
    watch.begin("solving for the expected moves", None)?;
    let vector = || watch.zeroed::<f64>(states);
    let (mut x, mut r, mut shadow) = (vector()?, vector()?, vector()?);
    let (mut p, mut v, mut t) = (vector()?, vector()?, vector()?);
    let chain = Chain::new(site)?;
    for _ in 0..MAX_RESTARTS {
        chain.sweep(1.0, &x, &mut r);
        add(&mut x, -1.0, &r);
        chain.sweep(1.0, &x, &mut r);
        r.iter_mut().for_each(|r| *r = -*r);
        shadow.copy_from_slice(&r);
        p.copy_from_slice(&r);
        let mut rho = dot(&shadow, &r);
        for step in 0..STEPS_PER_RESTART {
            if step % STEPS_PER_CHECK == 0 && chain.residual(&x) <= RELATIVE_ERROR / 2.0 {
                let round =
                    |value: f64| format!("{value:.*e}", DIGITS - 1).parse().unwrap_or(value);
                return Ok(Expected {
                    worst: round(x.iter().copied().fold(0.0, f64::max)),
                    mean: round(x.iter().sum::<f64>() / states as f64),
                    relative_error: RELATIVE_ERROR,
                });
            }
            watch.advance(1)?;
            chain.sweep(0.0, &p, &mut v);
            let alpha = rho / dot(&shadow, &v);
            if !alpha.is_normal() {
                break;
            }
            add(&mut x, alpha, &p);
            add(&mut r, -alpha, &v);
            chain.sweep(0.0, &r, &mut t);
            let omega = dot(&t, &r) / dot(&t, &t);
            if !omega.is_normal() {
                break;
            }
            add(&mut x, omega, &r);
            add(&mut r, -omega, &t);
            let last_rho = std::mem::replace(&mut rho, dot(&shadow, &r));
            let beta = rho / last_rho * alpha / omega;
            for ((p, r), v) in p.iter_mut().zip(r.iter()).zip(v.iter()) {
                *p = r + beta * (*p - omega * v);
            }
        }
    }
    Err(Stop::Work)
}
