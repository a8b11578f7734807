// Draws the stacks. Each card is one element, which slides to its place.
//
// A stack fans upwards, so that it reads from the top down as it is written.

import { byId, html } from "#dom";
import { LETTERS } from "#notation";

/** @import { State } from "#state" */

const SPADE = "♠\uFE0E";
/** Lengths in pixels: the strip that a covered card shows at best, and the least that is legible. */
const [WIDE, NARROW] = [24, 15];
/** The most that a fan adds to the height of a card. */
const MAX_FAN = 19 * NARROW;
/** The cards under the top that stay legible when a stack is too tall for all of them to. */
const LEGIBLE = 10;

/** For 1 to 10 pips: how many go down each side, and the heights of those in the centre. */
const PIPS = [
  { side: 0, centre: [50] },
  { side: 0, centre: [0, 100] },
  { side: 0, centre: [0, 50, 100] },
  { side: 2, centre: [] },
  { side: 2, centre: [50] },
  { side: 3, centre: [] },
  { side: 3, centre: [25] },
  { side: 3, centre: [25, 75] },
  { side: 4, centre: [50] },
  { side: 4, centre: [17, 83] },
];

/** @type {(card: number, label: string) => HTMLElement} */
function face(card, label) {
  if (card > 1 && (card > PIPS.length || LETTERS.includes(label))) {
    return html("div", { class: "face court" }, label);
  }
  const { side, centre } = PIPS[card - 1];
  const rows = Array.from({ length: side }, (_, row) => (100 * row) / (side - 1));
  const spots = [
    ...centre.map((y) => [50, y]),
    ...rows.flatMap((y) => [
      [0, y],
      [100, y],
    ]),
  ];
  const pips = spots.map(([x, y]) =>
    html("i", { class: y > 50 ? "turned" : "", style: `left:${x}%;top:${y}%` }, SPADE),
  );
  return html("div", { class: card === 1 ? "face ace" : "face" }, ...pips);
}

/**
 * The height of the strip that each covered card shows, bottom card first.
 * @param {number} covered
 * @param {number} fan
 */
function strips(covered, fan) {
  if (covered * NARROW <= fan) return Array(covered).fill(Math.min(WIDE, fan / covered));
  const thin = (fan - LEGIBLE * NARROW) / (covered - LEGIBLE);
  return [...Array(covered - LEGIBLE).fill(thin), ...Array(LEGIBLE).fill(NARROW)];
}

export class Cards {
  #area = byId("cards");
  /** @type {HTMLElement[]} */
  #cards = [];
  #fan = 0;

  /** @param {number} count */
  newDeck(count) {
    this.#cards.forEach((card) => card.remove());
    this.#cards = Array.from({ length: count }, (_, at) => {
      const label = count === LETTERS.length ? LETTERS[at] : String(at + 1);
      const index = () => html("b", {}, label, html("small", {}, SPADE));
      const attributes = { class: "card", "data-card": at + 1 };
      return html("div", attributes, index(), face(at + 1, label), index());
    });
    this.#fan = Math.min(MAX_FAN, Math.max(2, count - 1) * WIDE);
    this.#area.style.setProperty("--fan", `${this.#fan}px`);
    this.#area.append(...this.#cards);
  }

  /**
   * @param {State} state
   * @param {object} look
   * @param {boolean} look.topsOnly Squares the stacks up, so that not even their heights show.
   * @param {Set<number>} [look.shown] The cards that are not dimmed; all, if absent.
   * @param {number} look.next The card about to move, or 0.
   * @param {number} look.moved The card that has just moved, or 0. It flies over the others.
   * @param {number} look.seconds How long it flies.
   */
  draw(state, { topsOnly, shown, next, moved, seconds }) {
    this.#area.style.setProperty("--slide", `${seconds}s`);
    state.forEach((stack, column) => {
      const heights = strips(Math.max(0, stack.length - 1), this.#fan);
      let rise = 0;
      stack.forEach((number, depth) => {
        const { style, classList } = this.#cards[number - 1];
        const covered = depth < stack.length - 1;
        style.setProperty("--column", String(column));
        style.setProperty("--rise", `${topsOnly ? 0 : rise}px`);
        style.setProperty("--strip", `${heights[depth] ?? WIDE}px`);
        style.zIndex = String(number === moved && !covered ? this.#cards.length + 1 : depth + 1);
        classList.toggle("unseen", covered && topsOnly);
        classList.toggle("thin", covered && heights[depth] < NARROW);
        classList.toggle("dimmed", shown?.has(number) === false);
        classList.toggle("next", number === next);
        rise += heights[depth];
      });
    });
  }
}
