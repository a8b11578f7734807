// Which step is on show: the buttons, the scrubber and the clock. It knows nothing of cards.

import { byId, control } from "#dom";
import { grouped } from "#words";

/** The longest that a card takes to slide, and the shortest that is worth showing, in seconds. */
const [SLOWEST, FASTEST] = [0.32, 0.05];

export class Transport {
  #scrub = control("scrub", HTMLInputElement);
  #speed = control("speed", HTMLSelectElement);
  #draw;
  #step = 0;
  #last = 0;
  /** @type {number | undefined} */
  #entry;
  /** The pending animation frame while playing, and otherwise 0. */
  #frame = 0;

  /** @param {(step: number, seconds: number) => void} draw */
  constructor(draw) {
    this.#draw = draw;
    byId("first").onclick = () => this.jump(0);
    byId("back").onclick = () => this.stepBy(-1);
    byId("play").onclick = () => this.toggle();
    byId("forward").onclick = () => this.stepBy(1);
    byId("last").onclick = () => this.jump(Infinity);
    this.#scrub.oninput = () => this.jump(this.#scrub.valueAsNumber, 0);
  }

  /**
   * @param {number} last
   * @param {number} [entry] In a cycle, the step whose state the last one repeats.
   */
  load(last, entry) {
    [this.#last, this.#entry] = [last, entry];
    this.#scrub.max = String(last);
    for (const id of ["first", "back", "play", "forward", "last", "scrub"]) {
      byId(id).toggleAttribute("disabled", last === 0);
    }
    this.jump(0);
  }

  /** @param {number} step */
  jump(step, seconds = SLOWEST) {
    this.#setFrame(0);
    this.#show(Math.max(0, Math.min(step, this.#last)), seconds);
  }

  /** @param {number} moves */
  stepBy(moves) {
    this.jump(this.#after(moves));
  }

  redraw() {
    this.#show(this.#step, SLOWEST);
  }

  toggle() {
    if (this.#frame || this.#last === 0) return this.#setFrame(0);
    const rewinds = this.#atEnd();
    if (rewinds) this.jump(0);
    let [before, owed] = [performance.now(), rewinds ? 0 : 1];
    /** @param {number} now */
    const tick = (now) => {
      const rate = Number(this.#speed.value);
      // A hidden tab gets no frames, and should not make up for them.
      owed += rate * Math.max(0, Math.min((now - before) / 1000, 0.25));
      before = now;
      if (owed >= 1) {
        const seconds = Math.min(SLOWEST, 0.8 / rate);
        this.#show(this.#after(Math.floor(owed)), seconds < FASTEST ? 0 : seconds);
        owed %= 1;
      }
      this.#setFrame(this.#atEnd() ? 0 : requestAnimationFrame(tick));
    };
    this.#setFrame(requestAnimationFrame(tick));
  }

  #atEnd() {
    return this.#step === this.#last && this.#entry === undefined;
  }

  /**
   * The step that is `moves` on. Past its last step a cycle goes round again.
   * @param {number} moves
   */
  #after(moves) {
    const [step, entry] = [this.#step + moves, this.#entry];
    if (step <= this.#last || entry === undefined) return Math.min(step, this.#last);
    return entry + 1 + ((step - entry - 1) % (this.#last - entry));
  }

  /** @param {number} frame */
  #setFrame(frame) {
    cancelAnimationFrame(this.#frame);
    if (Boolean(frame) !== Boolean(this.#frame)) {
      byId("play").textContent = frame ? "Pause" : "Play";
      byId("narration").ariaLive = frame ? "off" : "polite";
    }
    this.#frame = frame;
  }

  /**
   * @param {number} step
   * @param {number} seconds
   */
  #show(step, seconds) {
    this.#step = step;
    this.#scrub.value = String(step);
    byId("step").textContent = `Step ${grouped(step)} of ${grouped(this.#last)}`;
    this.#draw(step, seconds);
  }
}
