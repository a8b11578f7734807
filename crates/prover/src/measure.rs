//! Finds a ranking function for one component, by cutting planes.
//!
//! Weights give one exactly when no cycle of the graph gains under them, and some closed walk loses. So
//! a linear program makes one walk through all the edges lose as much as it can, and each cycle that
//! gains under its answer becomes a constraint. The longest paths then give the potentials.

use immobilizer_limits::{Meter, Stop};
use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution, Variable};

use crate::{
    basis::Basis,
    network::{Network, TOLERANCE},
    tours::Tours,
};

/// The largest common denominator of weights that is tried.
const MAX_DENOMINATOR: f64 = 100_000.0;

/// The most closed walks that are offered as constraints before the weights are looked at again.
const CUTS_PER_ROUND: usize = 16;

/// A ranking function in whole numbers.
pub(crate) struct Measure {
    /// Its coordinates in the basis.
    pub(crate) coordinates: Vec<f64>,
    /// For each cell.
    pub(crate) weights: Vec<f64>,
    /// For each node.
    pub(crate) potentials: Vec<f64>,
}

/// What to prefer among ranking functions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// One that many edges lower.
    Strength,
    /// One with few and small coordinates, which a person can read.
    Brevity,
}

/// A coordinate is its first variable less its second, if it has one.
type Coordinate = (Variable, Option<Variable>);

/// A measure in `basis` that no link raises and some link lowers, if one is found.
pub(crate) fn find(
    network: &Network,
    basis: &Basis,
    aim: Aim,
    meter: &Meter,
) -> Result<Option<Measure>, Stop> {
    meter.spend(24 * network.links.len())?;
    let tours = Tours::new(network);
    let surplus = basis.weigh(&tours.surplus());
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let scale = surplus.iter().fold(1.0, |most: f64, count| most.max(count.abs()));
    let mut coordinate = |count: &f64| match aim {
        Aim::Strength => (problem.add_var(count / scale, (-1.0, 1.0)), None),
        Aim::Brevity => {
            let [plus, minus] =
                [1.0, -1.0].map(|sign| problem.add_var(sign * count / scale + 1e-3, (0.0, 1.0)));
            (plus, Some(minus))
        }
    };
    let variables: Vec<Coordinate> = surplus.iter().map(&mut coordinate).collect();
    let values = |solution: &Solution| -> Vec<f64> {
        let value = |&(plus, minus): &Coordinate| {
            solution.var_value(plus) - minus.map_or(0.0, |minus| solution.var_value(minus))
        };
        variables.iter().map(value).collect()
    };

    let mut solved = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
    let mut cuts = 0;
    while let Some(solution) = solved.as_ref().filter(|solution| solution.objective() < -1e-9) {
        let coordinates = values(solution);
        let weights = basis.combine(coordinates.clone());
        meter.spend(network.links.len() / 3 + network.nodes.len())?;
        let mut cycles = tours.gaining(&weights, CUTS_PER_ROUND);
        if cycles.is_empty() {
            match network.longest_paths(&weights, meter)? {
                Ok(_) => return in_whole_numbers(network, basis, &coordinates, meter),
                Err(gaining) => cycles = gaining,
            }
        }
        let before = cuts;
        cycles.sort_by_key(Vec::len);
        for cycle in cycles {
            let mut counts = vec![0.0; network.cells.len()];
            cycle.iter().for_each(|link| link.count(1.0, &mut counts));
            let gains = basis.weigh(&counts);
            let gain = |solution: &mut Solution| {
                values(solution).iter().zip(&gains).map(|(x, y)| x * y).sum::<f64>()
            };
            if let Some(solution) = solved.take_if(|solution| gain(solution) > TOLERANCE / 10.0) {
                cuts += 1;
                meter.spend(2000 + 6 * cuts * variables.len())?;
                let terms = variables.iter().zip(gains).filter(|(_, gain)| *gain != 0.0);
                let row = terms.flat_map(|(&(plus, minus), gain)| {
                    [Some((plus, gain)), minus.map(|minus| (minus, -gain))]
                });
                let tighter = solution.add_constraint(
                    row.flatten().collect::<Vec<_>>(),
                    ComparisonOp::Le,
                    0.0,
                );
                solved = tighter.ok().and_then(|(outcome, _)| outcome.into_solution().ok());
            }
        }
        if cuts == before {
            break;
        }
    }
    Ok(None)
}

/// A vertex of the linear program is rational, so a multiple of it is whole, and sums of it are exact.
fn in_whole_numbers(
    network: &Network,
    basis: &Basis,
    coordinates: &[f64],
    meter: &Meter,
) -> Result<Option<Measure>, Stop> {
    let weights = basis.combine(coordinates.iter().copied());
    let mut denominator = 1.0;
    for &weight in weights.iter().chain(coordinates) {
        let multiples = (1..)
            .map(|times| f64::from(times) * denominator)
            .take_while(|&more| more <= MAX_DENOMINATOR);
        match multiples
            .into_iter()
            .find(|more| (weight * more - (weight * more).round()).abs() < 1e-6)
        {
            Some(more) => denominator = more,
            None => return Ok(None),
        }
    }
    let whole = |values: &[f64]| -> Vec<f64> {
        values.iter().map(|value| (value * denominator).round()).collect()
    };
    let (coordinates, weights) = (whole(coordinates), whole(&weights));
    let Ok(gains) = network.longest_paths(&weights, meter)? else { return Ok(None) };
    let most = gains.iter().copied().fold(0.0, f64::max);
    let potentials = gains.iter().map(|gain| most - gain).collect();
    let fits = weights.iter().chain([&most]).all(|value| value.abs() <= i32::MAX.into());
    Ok(fits.then_some(Measure { coordinates, weights, potentials }))
}
