// The histogram of moves. Each prisoner makes one move, so its running total is the share of starts
// that so many prisoners free.

import { chart, linear } from "#chart";
import { byId, control, html, onWidth, svg } from "#dom";
import { counted, grouped, percent } from "#words";

/** @import { Entry } from "#data" */

/** The narrowest bar, in pixels. */
const BAR = 6;

export class Histogram {
  #box = byId("histogram");
  #prisoners = control("prisoners", HTMLInputElement);
  /** @type {number[]} Entry k counts the starts that need at most k moves. */
  #freed = [];
  #choices = "";

  constructor() {
    onWidth(this.#box, () => this.#draw());
    this.#prisoners.oninput = () => this.#draw();
  }

  /** @param {Entry} entry */
  show({ histogram, report }) {
    const { worst, median } = report.moves ?? {};
    let sum = 0;
    this.#freed = (histogram ?? []).map((count) => (sum += count));
    this.#choices = report.choices ? ", whichever allowed moves they take" : "";
    byId("moves").hidden = worst === undefined;
    byId("distribution").hidden = !histogram;
    if (worst === undefined) return;
    if (histogram) {
      this.#prisoners.max = String(worst);
      this.#prisoners.value = String(median ?? worst);
      this.#draw();
    } else {
      this.#read(worst, "100%");
      byId("legend").textContent =
        "Each prisoner makes one move. A histogram needs a finished run of the explicit engine.";
    }
  }

  /**
   * @param {number} prisoners
   * @param {string} share
   */
  #read(prisoners, share) {
    const [who, verb] = [counted(prisoners, "prisoner"), prisoners === 1 ? " frees " : " free "];
    const rest = ` of the starts${this.#choices}.`;
    byId("freed").replaceChildren(html("b", {}, who), verb, html("b", {}, share), rest);
  }

  #draw() {
    const [freed, prisoners] = [this.#freed, this.#prisoners.valueAsNumber];
    if (freed.length === 0) return;
    const [all, width] = [freed[freed.length - 1], this.#box.clientWidth];
    const span = Math.ceil(freed.length / Math.max(1, width / BAR));
    const bars = Array.from({ length: Math.ceil(freed.length / span) }, (_, at) => {
      const [first, last] = [at * span, Math.min((at + 1) * span, freed.length) - 1];
      return { first, last, starts: freed[last] - (freed[first - 1] ?? 0) };
    });
    const tallest = Math.max(...bars.map((bar) => bar.starts));
    const [across, up] = [linear(-0.5, freed.length - 0.5, width / 80), linear(0, tallest, 4)];
    const titles = { across: "moves", up: "starts" };
    const { canvas, x, y, text, left, right, top, bottom } = chart(this.#box, across, up, titles);

    /** @param {number} moves */
    const level = (moves) => y((tallest * freed[moves]) / all);
    const columns = bars.map(({ first, last, starts }) => {
      const [room, height] = [x(last + 1) - x(first), Math.max(1, bottom - y(starts))];
      const place = {
        x: x(first - 0.5) + room / 10,
        y: bottom - height,
        width: 0.8 * room,
        height,
      };
      return svg("rect", { class: first <= prisoners ? "bar freed" : "bar", ...place });
    });
    const points = bars.map(({ last }) => `${x(last)},${level(last)}`).join(" ");
    canvas.append(
      ...columns,
      svg("polyline", { class: "share", points }),
      svg("circle", { class: "share", cx: x(prisoners), cy: level(prisoners), r: 5 }),
      text(right + 6, top + 4, "start", "100%"),
      text(right + 6, (top + bottom) / 2 + 4, "start", "50%"),
      text(width, 11, "end", "freed"),
    );
    this.#box.onclick = this.#box.onmousemove = ({ clientX }) => {
      const share = (clientX - this.#box.getBoundingClientRect().left - left) / (right - left);
      const before = this.#prisoners.value;
      this.#prisoners.value = String(Math.floor(share * freed.length));
      if (this.#prisoners.value !== before) this.#draw();
    };

    this.#read(prisoners, percent(freed[prisoners], all));
    const exactly = grouped(freed[prisoners] - (freed[prisoners - 1] ?? 0));
    byId("legend").textContent =
      `Each prisoner makes one move. Of ${counted(all, "start")}, ${grouped(freed[prisoners])} ` +
      `can be won in ${counted(prisoners, "move")} or fewer, ${exactly} in exactly that many.` +
      (span > 1 ? ` A bar spans ${counted(span, "move")}.` : "");
  }
}
