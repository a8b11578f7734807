// Scales and axes for charts, which are drawn at their true width so that text keeps its size.

import { svg } from "#dom";

/**
 * @typedef {object} Scale
 * @property {(value: number) => number} share Where a value lies along the axis, from 0 to 1.
 * @property {number[]} ticks
 */

const HEIGHT = 230;
const MARGIN = { top: 24, right: 40, bottom: 38, left: 44 };
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * @param {number} low
 * @param {number} high
 * @param {number} most About how many ticks fit. They fall on whole numbers.
 * @returns {Scale}
 */
export function linear(low, high, most) {
  const least = Math.max(1, (high - low) / most);
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const ticks = [];
  for (let tick = Math.max(0, Math.ceil(low / gap)) * gap; tick <= high; tick += gap)
    ticks.push(tick);
  return { share: (value) => (value - low) / (high - low), ticks };
}

/**
 * From 1 to `high`. Anything less lies on the axis.
 * @param {number} high
 * @returns {Scale}
 */
export function logarithmic(high) {
  const decades = Math.ceil(Math.log10(high));
  return {
    share: (value) => Math.log10(Math.max(1, value)) / decades,
    ticks: linear(0, decades, 6).ticks.map((power) => 10 ** power),
  };
}

/**
 * Replaces what `box` holds with an empty chart.
 * @param {HTMLElement} box
 * @param {Scale} across
 * @param {Scale} up
 * @param {{ across: string, up: string }} titles
 */
export function chart(box, across, up, titles) {
  const [left, right] = [MARGIN.left, box.clientWidth - MARGIN.right];
  const [top, bottom] = [MARGIN.top, HEIGHT - MARGIN.bottom];
  /** @param {number} value */
  const x = (value) => left + across.share(value) * (right - left);
  /** @param {number} value */
  const y = (value) => bottom - up.share(value) * (bottom - top);
  /** @type {(x: number, y: number, anchor: string, words: string) => SVGElement} */
  const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);

  const canvas = svg(
    "svg",
    {
      width: "100%",
      height: HEIGHT,
      role: "img",
      "aria-label": `${titles.up} by ${titles.across}`,
    },
    ...up.ticks.flatMap((tick) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      text(left - 6, y(tick) + 4, "end", COMPACT.format(tick)),
    ]),
    ...across.ticks.map((tick) => text(x(tick), bottom + 16, "middle", COMPACT.format(tick))),
    text((left + right) / 2, HEIGHT - 4, "middle", titles.across),
    text(0, 11, "start", titles.up),
  );
  box.replaceChildren(canvas);
  return { canvas, x, y, text, left, right, top, bottom };
}
