// A state as text, top card first: `3 2 | - | 1`. It reads what the command's `--from` reads.

import { fromTopFirst } from "#state";
import { counted } from "#words";

/** @import { State } from "#state" */

export const LETTERS = ["A", "K", "Q"];
const NAMES = [/^(a|ace)$/i, /^(k|king)$/i, /^(q|queen)$/i];

/** A typed start that is not one. The message is for the reader. */
export class StartError extends Error {}

/** @param {State} state */
export const format = (state) =>
  state.map((stack) => [...stack].reverse().join(" ") || "-").join(" | ");

/**
 * The text in plain characters. NFKC alone would read `2³` as 23, so such numerals are refused.
 * @param {string} text
 */
function fold(text) {
  for (const written of text.replace(/[0-9０-９𝟎-𝟿]/gu, "")) {
    if (/[\p{N}⁰-ₜ]/u.test(written + written.normalize("NFKC"))) {
      throw new StartError(`“${written}” is not a plain digit. Write numbers with 0 to 9.`);
    }
  }
  return text.normalize("NFKC");
}

/** @param {string} stack */
function wordsOf(stack) {
  const words = stack.split(/[\p{White_Space},、]/u).filter(Boolean);
  return words.length === 1 && /^[-–—−]$/.test(words[0]) ? [] : words;
}

/** @type {(word: string) => number} The card that a name stands for, or 0. */
const named = (word) => NAMES.findIndex((name) => name.test(word)) + 1;

/** @param {string} word */
function valueOf(word) {
  if (named(word)) return BigInt(named(word));
  if (/^\+?0+$/.test(word)) {
    throw new StartError(
      "0 could be a card or an empty stack. Count from 1, and write - for none.",
    );
  }
  if (/^\+?\d+$/.test(word)) return BigInt(word);
  throw new StartError(`“${word.slice(0, 24)}” is not a card. Write whole numbers, or A K Q.`);
}

/**
 * Whether these are one number of several digits, or have just the digits of a larger deck.
 * @param {bigint[]} numbers
 */
function mayRunTogether(numbers) {
  const digits = numbers.join("");
  let [cards, deck] = [0, ""];
  while (deck.length < digits.length) deck += ++cards;
  const sorted = (/** @type {string} */ text) => [...text].sort().join("");
  return cards > numbers.length && (numbers.length === 1 || sorted(digits) === sorted(deck));
}

/**
 * Reads a start of exactly `cards` cards. Numbers are taken by rank, which may renumber them.
 * @param {string} text
 * @param {number} cards
 * @returns {{ start: State, renumbered: boolean }}
 */
export function parse(text, cards) {
  const stacks = fold(text).split("|").map(wordsOf);
  if (stacks.length !== 3) {
    throw new StartError(`A start has 3 stacks, not ${stacks.length}. Put | between them.`);
  }
  const words = stacks.flat();
  const values = words.map(valueOf);
  const twin = values.findIndex((value, at) => values.indexOf(value) < at);
  if (twin >= 0) throw new StartError(`Card ${words[twin]} is repeated.`);
  const names = words.filter(named).length;
  if (names > 0 && names < words.length) throw new StartError("Write A K Q or numbers, not both.");
  const ranked = [...values].sort((a, b) => (a < b ? -1 : 1));
  if (mayRunTogether(values)) {
    const number = String(ranked.at(-1)).slice(0, 24);
    throw new StartError(
      `“${number}” could be one card or several run together. Count from 1, with spaces: 3 2 1.`,
    );
  }

  const deck = Array.from({ length: cards }, (_, at) => BigInt(at + 1));
  const missing = deck.findIndex((card) => !values.includes(card));
  const fromDeck = values.every((value) => deck.includes(value));
  if (missing >= 0 && (names > 0 ? cards <= LETTERS.length : fromDeck)) {
    throw new StartError(`Card ${names > 0 ? LETTERS[missing] : missing + 1} is missing.`);
  }
  if (words.length !== cards) {
    throw new StartError(`This report is for ${counted(cards, "card")}, not ${words.length}.`);
  }
  const start = fromTopFirst(
    stacks.map((stack) => stack.map((word) => ranked.indexOf(valueOf(word)) + 1)),
  );
  return { start, renumbered: !fromDeck };
}
