// Plays a start to its end, and moves back and forth through the result.
//
// A run keeps one byte for each move and no states. Every move can be taken back, so a cursor
// reaches any step by walking to it.

import { apply, copy, isGoal, same, topOf, undo } from "#state";

/**
 * @import { State } from "#state"
 * @import { Table } from "#table"
 *
 * @typedef {object} Run
 * @property {State} start
 * @property {Uint8Array} moves
 * @property {"goal" | "no_move" | "cycle" | "cut_off"} ending
 * @property {Cycle} [cycle]
 *
 * @typedef {object} Cycle
 * @property {number} entry The step whose state the last step repeats.
 * @property {Set<number>} shown The cards that are on top at some step of the cycle.
 */

/** The limit that `trace` has by default. */
const MAX_MOVES = 10_000_000;

export class Cursor {
  #moves;
  step = 0;

  /**
   * @param {State} start
   * @param {Uint8Array} moves
   */
  constructor(start, moves) {
    this.state = copy(start);
    this.#moves = moves;
  }

  /** @param {number} step */
  seek(step) {
    while (this.step < step) apply(this.state, this.#moves[this.step++]);
    while (this.step > step) undo(this.state, this.#moves[--this.step]);
    return this.state;
  }
}

/**
 * Cycles are found by Brent's method. A repeat counts only if no choice lies between its two
 * steps, unless the run is a report's cycle, whose `length` is known.
 * @param {Table} table
 * @param {State} start
 * @param {(moves: number[]) => number} choose
 * @param {number} [length]
 * @returns {Run}
 */
export function play(table, start, choose, length) {
  const [state, moves] = [copy(start), new Uint8Array(MAX_MOVES)];
  let [mark, markedAt, stride, lastChoice] = [copy(start), 0, 1, 0];
  for (let step = 0; ; step++) {
    if (step === length) return closed(start, moves, 0, length);
    const allowed = table.moves(state);
    const won = isGoal(state);
    if (won || allowed.length === 0 || step === MAX_MOVES) {
      const ending = won ? "goal" : allowed.length === 0 ? "no_move" : "cut_off";
      return { start, moves: moves.slice(0, step), ending };
    }
    if (step > markedAt && markedAt >= lastChoice && same(state, mark)) {
      return closed(start, moves, lastChoice, step - markedAt);
    }
    if (allowed.length > 1) {
      [lastChoice, stride] = [step + 1, 1];
    } else if (step - markedAt >= stride) {
      [mark, markedAt, stride] = [copy(state), step, 2 * stride];
    }
    moves[step] = allowed.length > 1 ? choose(allowed) : allowed[0];
    apply(state, moves[step]);
  }
}

/**
 * Ends a run at the first state, from step `from` on, that comes back after `length` moves.
 * @param {State} start
 * @param {Uint8Array} moves
 * @param {number} from
 * @param {number} length
 * @returns {Run}
 */
function closed(start, moves, from, length) {
  const [behind, ahead] = [new Cursor(start, moves), new Cursor(start, moves)];
  let entry = from;
  while (!same(behind.seek(entry), ahead.seek(entry + length))) entry++;
  const shown = new Set();
  for (let step = entry; step < entry + length; step++) {
    for (const stack of behind.seek(step)) if (stack.length > 0) shown.add(topOf(stack));
  }
  return { start, moves: moves.slice(0, entry + length), ending: "cycle", cycle: { entry, shown } };
}
