// A report in words: its headline, its figures, and what the run on show is.

import { byId, html } from "#dom";
import { counted, grouped, tenths } from "#words";

/**
 * @import { Entry } from "#data"
 * @import { Run } from "#run"
 */

/** @param {Entry} entry */
export function showVerdict({ headline, report, mean }) {
  document.title = headline;
  byId("headline").textContent = headline;
  byId("badge").textContent = report.verdict;
  byId("badge").className = `badge ${report.verdict}`;

  const { worst, median, p99, expected } = report.moves ?? {};
  /** @type {[string, number | string | null | undefined, ((figure: number) => string)?][]} */
  const figures = [
    ["worst case", worst],
    [report.choices ? "mean, slowest choices" : "mean", mean, tenths],
    ["median", median],
    ["99th percentile", p99],
    ["expected moves", expected?.mean, tenths],
    ["from the worst start", expected?.worst, tenths],
    ["stuck", report.stuck],
    ["with no move", report.no_move],
    ["cycles", report.cycles],
    ["traps", report.traps],
  ];
  /** @type {(label: string, value: string) => HTMLElement} */
  const fact = (label, value) => html("div", {}, html("dt", {}, label), html("dd", {}, value));
  const known = figures.flatMap(([label, figure, write]) => {
    if (figure === undefined || figure === null || figure === "0") return [];
    return [fact(label, write ? write(Number(figure)) : grouped(figure))];
  });
  byId("facts").replaceChildren(...known, fact("engine", report.engine));
}

/** @param {Run} run */
export function outcome({ moves, ending, cycle }) {
  const played = counted(moves.length, "move");
  if (cycle) {
    const length = counted(moves.length - cycle.entry, "move");
    return `enters a cycle of ${length} at step ${grouped(cycle.entry)}`;
  }
  if (ending === "goal") return `reaches the goal in ${played}`;
  return ending === "no_move" ? `has no move after ${played}` : `is cut off after ${played}`;
}

/**
 * What the run that a report opens on is.
 * @param {Entry} entry
 * @param {Run} run
 */
export function openingCaption({ report, opening }, run) {
  const example = report.counterexample;
  if (example?.kind === "no_move") return "A state with no move.";
  if (example) {
    const part =
      run.ending === "cut_off" ? ` The first ${grouped(run.moves.length)} play here.` : "";
    const cycle = `cycle of ${counted(example.length ?? 0, "move")}`;
    if (example.size) {
      return `A ${cycle}, in a trap of ${counted(example.size, "state")} that no allowed move leaves.${part}`;
    }
    return `A ${example.shortest ? "shortest " : ""}${cycle}.${part}`;
  }
  if (!opening) return `This report names no start. A shuffled one ${outcome(run)}.`;
  if (!opening.choices) {
    return `The worst start. With coins in place of its slowest choices, it ${outcome(run)}.`;
  }
  return `The worst start ${outcome(run)}${report.choices ? ", with the slowest choices" : ""}.`;
}
