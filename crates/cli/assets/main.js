// Puts the page together: which report is on show, and which start it plays.

import { Comparison } from "#comparison";
import { readData } from "#data";
import { byId, control } from "#dom";
import { Histogram } from "#histogram";
import { listenForKeys } from "#keyboard";
import { StartError, format, parse } from "#notation";
import { Player } from "#player";
import { freshCoins, seededCoins, shuffled } from "#random";
import { play } from "#run";
import { fromTopFirst } from "#state";
import { Table } from "#table";
import { openingCaption, outcome, showVerdict } from "#verdict";

/**
 * @import { Entry } from "#data"
 * @import { Run } from "#run"
 * @import { State } from "#state"
 */

byId("page").hidden = false;
const data = readData();
const player = new Player();
const histogram = new Histogram();
const comparison = data.entries.length > 1 ? new Comparison(data, pick) : undefined;
const typed = control("start", HTMLInputElement);

/** The report picked last. An earlier one may still be decoding its table. */
let wanted = 0;
/** @type {Entry} */
let entry;
/** @type {Table} */
let table;

/** @param {number} index */
async function pick(index) {
  wanted = index;
  byId("page").ariaBusy = "true";
  const picked = data.entries[index];
  const decoded = await Table.decode(picked.table, picked.report.cards);
  if (wanted !== index) return;
  [entry, table] = [picked, decoded];

  showVerdict(entry);
  histogram.show(entry);
  comparison?.mark(index);
  byId("coins").hidden = !entry.report.choices;
  byId("reopen").hidden = !entry.opening;
  byId("reopen").textContent = entry.report.counterexample ? "Counterexample" : "Worst start";
  player.setUp(entry.report.cards, data.policies[entry.policy].text);
  playOpening();
  byId("page").ariaBusy = "false";
}

/** @returns {(moves: number[]) => number} */
function tossCoins() {
  const coins = seededCoins(control("seed", HTMLInputElement).valueAsNumber);
  return (moves) => moves[coins(moves.length)];
}

function playOpening() {
  const { opening, report } = entry;
  const start = opening
    ? fromTopFirst([opening.start.left, opening.start.middle, opening.start.right])
    : shuffled(report.cards, seededCoins(0));
  const choices = opening?.choices;
  let taken = 0;
  const choose = choices ? () => choices[taken++] : tossCoins();
  const run = play(table, start, choose, report.counterexample?.length);
  present(run, openingCaption(entry, run));
}

/** @param {State} start */
function playStart(start, note = "") {
  const run = play(table, start, tossCoins());
  const coins = entry.report.choices ? ", with these coins" : "";
  present(run, `${note}This start ${outcome(run)}${coins}.`);
  byId("player").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Run} run
 * @param {string} caption
 */
function present(run, caption) {
  typed.value = format(run.start);
  complain("");
  player.show(run, table, caption);
}

/** @param {string} problem */
function complain(problem) {
  byId("problem").textContent = problem;
  typed.ariaInvalid = String(problem !== "");
}

/** The first refutation if there is one, and otherwise the proof with the most cards. */
function firstToShow() {
  const reports = data.entries.map(({ report }) => report);
  const refuted = reports.findIndex((report) => report.verdict === "refuted");
  const proved = reports.map((report) => (report.verdict === "proved" ? report.cards : 0));
  return refuted >= 0 ? refuted : proved.indexOf(Math.max(...proved));
}

byId("try").onsubmit = (event) => {
  event.preventDefault();
  try {
    const { start, renumbered } = parse(typed.value, entry.report.cards);
    playStart(start, renumbered ? "The cards are renumbered by rank. " : "");
    byId("play").focus({ preventScroll: true });
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    complain(error.message);
  }
};
byId("shuffle").onclick = () => playStart(shuffled(entry.report.cards, freshCoins));
byId("reopen").onclick = playOpening;
listenForKeys(player.transport);
await pick(firstToShow());
