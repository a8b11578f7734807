// Several reports side by side, and the ways to pick the one that plays.

import { chart, linear, logarithmic } from "#chart";
import { byId, control, html, onWidth, svg } from "#dom";
import { counted, grouped, tenths } from "#words";

/**
 * @import { Data, Entry } from "#data"
 * @typedef {(entry: Entry) => number | undefined} Figure
 */

/** The stylesheet has this many colours for policies. After those, lines are dashed. */
const COLOURS = 8;
/** A chart whose greatest figure passes this has a logarithmic scale. */
const MAX_LINEAR = 2000;

/** @type {Record<string, Figure>} */
const FIGURES = {
  worst: (entry) => entry.report.moves?.worst,
  mean: (entry) => entry.mean ?? undefined,
};

/** @type {[string, (entry: Entry) => string | undefined][]} */
const COLUMNS = [
  ["worst", ({ report }) => report.moves?.worst?.toLocaleString("en")],
  ["mean", ({ mean }) => (mean === null ? undefined : tenths(mean))],
  ["expected", ({ report }) => report.moves?.expected && tenths(report.moves.expected.mean)],
  ["stuck", ({ report }) => report.stuck && grouped(report.stuck)],
];

/** @param {number} policy */
const paint = (policy) =>
  `--series:var(--series-${policy % COLOURS});--dashes:${policy < COLOURS ? "none" : "4 4"}`;

export class Comparison {
  #data;
  #pick;
  #select = control("pick", HTMLSelectElement);
  /** @type {HTMLElement[]} */
  #rows = [];

  /**
   * @param {Data} data
   * @param {(index: number) => void} pick
   */
  constructor(data, pick) {
    this.#data = data;
    this.#pick = pick;
    byId("picker").hidden = byId("comparison").hidden = false;
    this.#fillPicker();
    this.#fillTable();
    const names = data.policies.map(({ name }, at) => html("li", { style: paint(at) }, name));
    byId("series").append(...names);
    byId("growth").hidden = data.entries.every((entry) => FIGURES.worst(entry) === undefined);
    onWidth(byId("growth"), () => this.#drawCharts());
    this.#drawCharts();
  }

  /** @param {number} index */
  mark(index) {
    this.#select.selectedIndex = index;
    this.#rows.forEach((row, at) => (row.ariaCurrent = String(at === index)));
  }

  /** @param {Entry} entry */
  #label({ policy, report }) {
    return `${this.#data.policies[policy].name}, ${counted(report.cards, "card")}`;
  }

  /** @param {Entry} entry */
  #watch(entry) {
    this.#pick(this.#data.entries.indexOf(entry));
    scrollTo({ top: 0 });
  }

  #fillPicker() {
    const { entries } = this.#data;
    for (const entry of entries) {
      this.#select.add(new Option(`${this.#label(entry)}: ${entry.report.verdict}`));
    }
    this.#select.onchange = () => this.#pick(this.#select.selectedIndex);
    const tally = ["proved", "refuted", "undecided"].flatMap((verdict) => {
      const count = entries.filter(({ report }) => report.verdict === verdict).length;
      return count > 0 ? [`${count} ${verdict}`] : [];
    });
    byId("tally").textContent = `${counted(entries.length, "report")}: ${tally.join(", ")}`;
  }

  #fillTable() {
    const columns = COLUMNS.filter(([, cell]) => this.#data.entries.some(cell));
    this.#rows = this.#data.entries.map((entry) => {
      const button = html("button", { class: "link" }, this.#label(entry));
      button.onclick = () => this.#watch(entry);
      const { verdict } = entry.report;
      const figures = columns.map(([, cell]) => html("td", {}, cell(entry) ?? ""));
      const name = html("th", { scope: "row" }, button);
      return html("tr", {}, name, html("td", { class: verdict }, verdict), ...figures);
    });
    const titles = ["play", "verdict", ...columns.map(([title]) => title)];
    const head = html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title)));
    byId("reports").append(html("thead", {}, head), html("tbody", {}, ...this.#rows));
  }

  #drawCharts() {
    for (const [id, figure] of Object.entries(FIGURES)) this.#drawChart(byId(id), figure);
  }

  /**
   * @param {HTMLElement} box
   * @param {Figure} figure
   */
  #drawChart(box, figure) {
    const { entries, policies } = this.#data;
    if (entries.every((entry) => figure(entry) === undefined)) {
      return box.replaceChildren(html("p", { class: "note" }, "No report here has this figure."));
    }
    const sizes = entries.map(({ report }) => report.cards);
    const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
    const high = Math.max(1, ...entries.map((entry) => figure(entry) ?? 0));
    const steep = high > MAX_LINEAR;
    const across = linear(fewest - 0.5, most + 0.5, box.clientWidth / 45);
    const up = steep ? logarithmic(high) : linear(0, 1.05 * high, 6);
    const titles = { across: "cards", up: steep ? "moves, log scale" : "moves" };
    const { canvas, x, y, bottom } = chart(box, across, up, titles);

    policies.forEach((_, policy) => {
      // With one size only, the policies stand abreast, each on a stem.
      const aside = fewest === most ? 0.6 * ((policy + 0.5) / policies.length - 0.5) : 0;
      let [path, pen] = ["", "M"];
      const dots = [];
      for (const entry of entries.filter((entry) => entry.policy === policy)) {
        const value = figure(entry);
        if (value !== undefined) {
          const [cx, cy] = [x(entry.report.cards + aside), y(value)];
          const title = svg("title", {}, `${this.#label(entry)}: ${grouped(value)}`);
          const dot = svg("circle", { cx, cy, r: 4 }, title);
          dot.onclick = () => this.#watch(entry);
          dots.push(dot);
          path += fewest === most ? `M${cx},${bottom}V${cy}` : `${pen}${cx},${cy}`;
        }
        // The line breaks at a size that has no figure.
        pen = value === undefined ? "M" : "L";
      }
      const line = svg("path", { d: path });
      canvas.append(svg("g", { class: "series", style: paint(policy) }, line, ...dots));
    });
  }
}
