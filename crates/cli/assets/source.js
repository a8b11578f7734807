// The policy's text, with the rule that fires lit. A long text is shown a leaf at a time.

import { byId, html } from "#dom";

const LEAF = 300;

/** @type {(text: string, number: number) => HTMLElement} */
function row(text, number) {
  const hash = text.includes("#") ? text.indexOf("#") : text.length;
  const colon = text.slice(0, hash).includes(":") ? text.indexOf(":") : hash;
  const move = html("span", { class: "move" }, text.slice(colon, hash));
  const comment = html("span", { class: "comment" }, text.slice(hash));
  return html("li", { "data-line": number }, html("code", {}, text.slice(0, colon), move, comment));
}

export class Source {
  #list = byId("source");
  /** @type {string[]} */
  #lines = [];
  #leaf = 0;
  #lit = 0;

  constructor() {
    byId("earlier").onclick = () => this.#turnTo(this.#leaf - 1);
    byId("later").onclick = () => this.#turnTo(this.#leaf + 1);
  }

  /** @param {string} text */
  load(text) {
    this.#lines = text.trimEnd().split(/\r\n|\r|\n/);
    this.#lit = 0;
    this.#list.style.setProperty("--digits", String(String(this.#lines.length).length));
    this.#turnTo(0);
  }

  /** @param {number} line From 1; 0 lights none. */
  light(line) {
    this.#litRow()?.removeAttribute("aria-current");
    this.#lit = line;
    // Where the text is below the cards and not beside them, this copy of the rule shows instead.
    byId("rule").textContent = this.#lines[line - 1] ?? "";
    const leaf = Math.floor((line - 1) / LEAF);
    if (line > 0 && leaf !== this.#leaf) this.#turnTo(leaf);
    const lit = this.#litRow();
    if (!lit) return;
    lit.setAttribute("aria-current", "step");
    // Only the list scrolls: on a phone, scrolling the page would take the cards out of sight.
    const { scrollTop, clientHeight } = this.#list;
    const [above, below] = [lit.offsetTop, lit.offsetTop + lit.offsetHeight];
    if (above < scrollTop || below > scrollTop + clientHeight) {
      this.#list.scrollTop = above - clientHeight / 3;
    }
  }

  #litRow() {
    const lit = this.#list.children[this.#lit - 1 - this.#leaf * LEAF];
    return lit instanceof HTMLElement ? lit : undefined;
  }

  /** @param {number} leaf */
  #turnTo(leaf) {
    const first = leaf * LEAF;
    const lines = this.#lines.slice(first, first + LEAF);
    this.#leaf = leaf;
    this.#list.replaceChildren(...lines.map((text, at) => row(text, first + at + 1)));
    this.#list.scrollTop = 0;
    this.#litRow()?.setAttribute("aria-current", "step");
    byId("earlier").hidden = leaf === 0;
    byId("later").hidden = first + LEAF >= this.#lines.length;
  }
}
