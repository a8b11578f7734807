// Seeded coins, and starts drawn with them.

/** @import { State } from "#state" */

/** @typedef {(sides: number) => number} Coins Gives a whole number below `sides`. */

/**
 * A Weyl sequence, mixed by MurmurHash3's finaliser.
 * @param {number} seed
 * @returns {Coins}
 */
export function seededCoins(seed) {
  let weyl = seed | 0;
  return (sides) => {
    weyl = (weyl + 0x9e3779b9) | 0;
    let bits = Math.imul(weyl ^ (weyl >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * sides);
  };
}

/** @type {Coins} */
export const freshCoins = (sides) => Math.floor(Math.random() * sides);

/**
 * Every state is equally likely: the cards are shuffled along with two dividers.
 * @param {number} cards
 * @param {Coins} coins
 * @returns {State}
 */
export function shuffled(cards, coins) {
  const row = [0, 0];
  for (let card = 1; card <= cards; card++) row.splice(coins(row.length + 1), 0, card);
  const [first, second] = [row.indexOf(0), row.lastIndexOf(0)];
  return [row.slice(0, first), row.slice(first + 1, second), row.slice(second + 1)];
}
