// The data that the command writes into the page.

import { byId } from "#dom";

/**
 * @typedef {{ left: number[], middle: number[], right: number[] }} ListedState Top card first.
 * @typedef {{ name: string, text: string }} Policy
 *
 * @typedef {object} Report The fields that the page reads. Counts of states are decimal strings.
 * @property {number} cards
 * @property {string} engine
 * @property {"proved" | "refuted" | "undecided"} verdict
 * @property {"every" | "random"} [choices]
 * @property {string} [stuck]
 * @property {string} [no_move]
 * @property {string} [cycles]
 * @property {string} [traps]
 * @property {Figures} [moves]
 * @property {Counterexample} [counterexample]
 *
 * @typedef {object} Figures
 * @property {number} [worst]
 * @property {number} [median]
 * @property {number} [p99]
 * @property {{ worst: number, mean: number }} [expected]
 *
 * @typedef {object} Counterexample
 * @property {"no_move" | "cycle" | "trap"} kind
 * @property {string} [size]
 * @property {number} [length]
 * @property {boolean} [shortest]
 *
 * @typedef {object} Entry One report, and what it takes to play it.
 * @property {number} policy An index into the policies.
 * @property {string} headline
 * @property {Report} report
 * @property {number | null} mean
 * @property {number[] | null} histogram
 * @property {{ start: ListedState, choices: number[] | null } | null} opening
 * @property {string} table
 *
 * @typedef {{ policies: Policy[], entries: Entry[] }} Data
 */

/** @returns {Data} */
export function readData() {
  return JSON.parse(byId("data").textContent);
}
