//! A policy's graph in Graphviz's DOT language.

use std::fmt::Display;

use immobilizer_analysis::{Component, Condensation};
use immobilizer_graph::PolicyGraph;
use immobilizer_policy::Policy;
use immobilizer_report::{Choices, label};
use immobilizer_state::{Count, PackedState, StateIndex, check_cards};
use petgraph::{
    dot::{Config, Dot},
    graph::{DiGraph, NodeIndex},
    visit::{DfsPostOrder, EdgeRef},
};

use crate::{Error, Verifier};

/// The states of 5 cards.
const MAX_NODES: u64 = 2520;

/// What [`Verifier::dot`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    /// Every state and move.
    States,
    /// One node for each strongly connected component.
    Condensation,
}

/// What becomes of the states of a component.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Goal,
    Wins,
    /// On a cycle that random choices are sure to leave for the goal.
    CirclesAndWins,
    Stuck,
    Circles,
    NoMove,
}

impl Class {
    const LEGEND: &str = "green: the goal.  white: wins.  red: stuck, on a cycle.  \
                          amber: stuck.  black: no move.  blue: on a cycle, but wins.";

    fn style(self) -> &'static str {
        match self {
            Class::Goal => r##"class="goal" fillcolor="#8fd9a8" peripheries=2"##,
            Class::Wins => r##"class="wins" fillcolor="#ffffff""##,
            Class::CirclesAndWins => r##"class="cycle wins" fillcolor="#cfe5ff" penwidth=2"##,
            Class::Stuck => r##"class="stuck" fillcolor="#ffe2a8" style="filled,rounded,dashed""##,
            Class::Circles => r##"class="cycle stuck" fillcolor="#ff9d9d" penwidth=2"##,
            Class::NoMove => r##"class="no-move" fillcolor="#222222" fontcolor="#ffffff""##,
        }
    }
}

/// Classes the components, each after all those that it leads to.
fn classify(graph: &DiGraph<Component, ()>, goal: PackedState, choices: Choices) -> Vec<Class> {
    let mut classes = vec![Class::Wins; graph.node_count()];
    let mut order = DfsPostOrder::empty(graph);
    for start in graph.node_indices() {
        order.move_to(start);
        while let Some(node) = order.next(graph) {
            let Component { size, least, is_bottom } = graph[node];
            let loses = |next: NodeIndex| {
                matches!(classes[next.index()], Class::Stuck | Class::Circles | Class::NoMove)
            };
            let stuck = is_bottom || graph.neighbors(node).any(loses);
            classes[node.index()] = match size {
                1 if least == goal => Class::Goal,
                1 if is_bottom => Class::NoMove,
                1 if stuck => Class::Stuck,
                1 => Class::Wins,
                _ if stuck || choices == Choices::Every => Class::Circles,
                _ => Class::CirclesAndWins,
            };
        }
    }
    classes
}

impl Verifier {
    /// The graph of `policy` as DOT text. Stuck states are those of this verifier's reading of choices.
    ///
    /// It refuses more than 2,520 nodes, which is the states of 5 cards.
    pub fn dot<P: Policy + ?Sized>(
        &self,
        cards: usize,
        policy: &P,
        picture: Picture,
    ) -> Result<String, Error> {
        check_cards(cards, PackedState::MAX_CARDS, "a policy's graph")?;
        let graph = PolicyGraph::new(cards, policy)?;
        let (nodes, advice) = match picture {
            Picture::Condensation if cards <= 8 => (
                self.components(&graph)?.count(),
                "count the components instead, or use fewer cards",
            ),
            _ => (
                graph.index().states(),
                "use 5 cards or fewer, or trace one start, or count the components",
            ),
        };
        if nodes > MAX_NODES {
            return Err(Error::TooLargeToDraw { nodes: nodes.into(), limit: MAX_NODES, advice });
        }
        let condensed: Condensation = self.condensation(&graph)?;
        let classes = classify(&condensed.graph, graph.goal(), self.reading());
        let title = label(policy.name(), cards);
        Ok(match picture {
            Picture::States => {
                let home = |node: NodeIndex| condensed.node_of(StateIndex(node.index() as u64));
                let states = graph.to_petgraph()?;
                let arrows = states.map(
                    |_, state| *state,
                    |_, step| format!("{}{}", step.from.letter(), step.to.letter()),
                );
                draw(
                    &title,
                    &arrows,
                    |node| classes[home(node).index()],
                    |from, to| home(from) == home(to),
                )
            }
            Picture::Condensation => {
                let label = |_, part: &Component| match part.size {
                    1 => part.least.to_string(),
                    size => format!("{}\nand {:#} more", part.least, Count::from(size - 1)),
                };
                draw(
                    &title,
                    &condensed.graph.map(label, |_, ()| ""),
                    |node| classes[node.index()],
                    |_, _| false,
                )
            }
        })
    }
}

fn draw<N: Display, E: Display>(
    title: &str,
    graph: &DiGraph<N, E>,
    class: impl Fn(NodeIndex) -> Class,
    on_cycle: impl Fn(NodeIndex, NodeIndex) -> bool,
) -> String {
    let edge_style = |_, edge: petgraph::graph::EdgeReference<E>| {
        if on_cycle(edge.source(), edge.target()) { "penwidth=2 color=black" } else { "" }.into()
    };
    let node_style = |_, (node, _)| class(node).style().into();
    let body = Dot::with_attr_getters(graph, &[Config::GraphContentOnly], &edge_style, &node_style);
    // Graphviz reads backslash escapes and HTML entities even inside quotes.
    let title = title.replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;");
    let legend = Class::LEGEND;
    format!(
        r#"digraph {{
    label="{title}\n{legend}" labelloc=t fontname=Helvetica
    rankdir=TB nodesep=0.2 ranksep=0.25
    node [shape=box style="filled,rounded" fontname=Helvetica fontsize=11 height=0.3]
    edge [color=gray45 fontcolor=gray35 fontname=Helvetica fontsize=9 arrowsize=0.7]
{body}}}"#
    )
}
