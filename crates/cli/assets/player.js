// Shows one run: the cards, the lit rule and a sentence for each step.

import { Cards } from "#cards";
import { byId, control } from "#dom";
import { LETTERS, format } from "#notation";
import { Cursor } from "#run";
import { Source } from "#source";
import { MOVES, STACKS, topOf } from "#state";
import { Transport } from "#transport";
import { counted, grouped } from "#words";

/**
 * @import { Run } from "#run"
 * @import { Table } from "#table"
 * @typedef {{ run: Run, table: Table, cursor: Cursor }} Showing
 */

/** @param {Showing} showing */
function narrate({ run, table, cursor: { step, state } }) {
  const line = table.line(state);
  if (step < run.moves.length) {
    const { from, to } = MOVES[run.moves[step]];
    const [card, options] = [topOf(state[from]), table.moves(state).length];
    const label = state.flat().length === LETTERS.length ? LETTERS[card - 1] : card;
    const choice = options > 1 ? `, one of ${options} choices` : "";
    return `Line ${line} moves ${label} from ${STACKS[from]} to ${STACKS[to]}${choice}.`;
  }
  if (run.cycle) return `This is step ${grouped(run.cycle.entry)} again.`;
  if (run.ending === "goal") return `The goal, after ${counted(step, "move")}.`;
  if (run.ending === "cut_off") return `Cut off after ${counted(step, "move")}.`;
  return `No move: ${line ? `line ${line} draws from an empty stack` : "no rule matches"}.`;
}

export class Player {
  #cards = new Cards();
  #source = new Source();
  #hide = control("hide", HTMLInputElement);
  /** @type {Showing | undefined} */
  #showing;
  transport = new Transport((step, seconds) => this.#draw(step, seconds));

  constructor() {
    this.#hide.onchange = () => this.transport.redraw();
  }

  /**
   * @param {number} cards
   * @param {string} text The policy as it was written.
   */
  setUp(cards, text) {
    this.#cards.newDeck(cards);
    this.#source.load(text);
  }

  /**
   * @param {Run} run
   * @param {Table} table
   * @param {string} caption
   */
  show(run, table, caption) {
    const dims = run.cycle && run.cycle.shown.size < run.start.flat().length;
    byId("caption").textContent = caption + (dims ? " Dimmed cards never show in the cycle." : "");
    this.#showing = { run, table, cursor: new Cursor(run.start, run.moves) };
    this.transport.load(run.moves.length, run.cycle?.entry);
  }

  /**
   * @param {number} step
   * @param {number} seconds
   */
  #draw(step, seconds) {
    if (!this.#showing) return;
    const { run, table, cursor } = this.#showing;
    const backwards = step < cursor.step && cursor.step - step === 1;
    const state = cursor.seek(step);
    const [coming, past] = [MOVES[run.moves[step]], MOVES[run.moves[step - 1]]];
    const next = coming ? topOf(state[coming.from]) : 0;
    const moved = backwards ? next : past ? topOf(state[past.to]) : 0;
    const shown = run.cycle && step >= run.cycle.entry ? run.cycle.shown : undefined;
    const topsOnly = this.#hide.checked;
    const ending = coming ? "" : run.ending;

    this.#cards.draw(state, { topsOnly, shown, next, moved, seconds });
    this.#source.light(ending === "goal" ? 0 : table.line(state));
    byId("player").dataset.ending = ending;
    byId("narration").textContent = narrate(this.#showing);
    byId("state").textContent = format(topsOnly ? state.map((stack) => stack.slice(-1)) : state);
  }
}
