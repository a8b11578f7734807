// The policy's compiled table: for each view, its moves and the line of the rule behind them.
// `src/page/table.rs` gives the layout.

import { MOVES, topOf } from "#state";

/** @import { State } from "#state" */

/** The moves that each pattern of bits stands for. */
const SETS = Array.from({ length: 1 << MOVES.length }, (_, bits) =>
  [...MOVES.keys()].filter((move) => bits & (1 << move)),
);

export class Table {
  #words;
  #base;

  /**
   * @param {string} encoded
   * @param {number} cards
   */
  static async decode(encoded, cards) {
    const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Table(new DataView(await new Response(stream).arrayBuffer()), cards);
  }

  /**
   * @param {DataView} words
   * @param {number} cards
   */
  constructor(words, cards) {
    this.#words = words;
    this.#base = cards + 1;
  }

  /** @param {State} state */
  #word(state) {
    const slot = (topOf(state[0]) * this.#base + topOf(state[1])) * this.#base + topOf(state[2]);
    return this.#words.getUint32(4 * slot, true);
  }

  /** @param {State} state */
  moves(state) {
    return SETS[this.#word(state) & (SETS.length - 1)];
  }

  /**
   * The line of the rule that decides the state's view, or 0 if none matches.
   * @param {State} state
   */
  line(state) {
    return this.#word(state) >>> MOVES.length;
  }
}
