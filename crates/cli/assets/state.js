// States and moves.

/** @typedef {number[][]} State The left, middle and right stacks, each bottom card first. */

export const STACKS = ["left", "middle", "right"];

/** A move is an index into this list, which has the order of the library's `Move::ALL`. */
export const MOVES = [
  { from: 0, to: 1 },
  { from: 0, to: 2 },
  { from: 1, to: 0 },
  { from: 1, to: 2 },
  { from: 2, to: 0 },
  { from: 2, to: 1 },
];

/** @type {(stacks: number[][]) => State} */
export const fromTopFirst = (stacks) => stacks.map((stack) => [...stack].reverse());

/** @type {(state: State) => State} */
export const copy = (state) => state.map((stack) => [...stack]);

/** @type {(stack: number[]) => number} The top card, or 0 for an empty stack. */
export const topOf = (stack) => (stack.length > 0 ? stack[stack.length - 1] : 0);

/** @type {(state: State, from: number, to: number) => void} */
function carry(state, from, to) {
  state[to].push(/** @type {number} */ (state[from].pop()));
}

/** @type {(state: State, move: number) => void} */
export const apply = (state, move) => carry(state, MOVES[move].from, MOVES[move].to);

/** @type {(state: State, move: number) => void} */
export const undo = (state, move) => carry(state, MOVES[move].to, MOVES[move].from);

/** @param {State} state */
export function isGoal(state) {
  if (state[1].length + state[2].length > 0) return false;
  return state[0].every((card, depth, left) => card === left.length - depth);
}

/**
 * Compares from the top down, where the states of one run differ soonest.
 * @param {State} one
 * @param {State} other
 */
export function same(one, other) {
  if (one[0].length !== other[0].length || one[1].length !== other[1].length) return false;
  for (let stack = 0; stack < 3; stack++) {
    for (let at = one[stack].length - 1; at >= 0; at--) {
      if (one[stack][at] !== other[stack][at]) return false;
    }
  }
  return true;
}
