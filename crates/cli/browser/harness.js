// Runs the command in a scratch folder, and opens its pages in headless Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

const root = fileURLToPath(new URL("../../..", import.meta.url));
const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/immobilizer");
assert(existsSync(binary), `there is no ${binary}; run cargo build first`);

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);
assert(executablePath, "there is no chromium on PATH");

const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
const folder = mkdtempSync(join(tmpdir(), "immobilizer-"));
cpSync(join(root, "fixtures/policies"), folder, { recursive: true });
after(() => browser.close().finally(() => rmSync(folder, { recursive: true })));

/** @type {(name: string, text: string) => void} */
export const write = (name, text) => writeFileSync(join(folder, name), text);

/** @type {(...words: string[]) => string} What the command prints. */
export function immobilizer(...words) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 };
  const { status, stdout, stderr } = spawnSync(binary, words, options);
  assert([0, 1, 3].includes(status), stderr);
  return stdout;
}

/**
 * Calls `look` with the page and the first report of `verify` with these words. The page must ask
 * for nothing but itself, and log no error.
 * @param {string | string[]} line
 * @param {(page: Page, report: any) => Promise<void>} look
 */
export async function withPage(line, look, viewport = { width: 1200, height: 900 }) {
  const words = Array.isArray(line) ? line : line.split(" ");
  const printed = immobilizer("verify", ...words, "--json", "--html", "page.html");
  const report = JSON.parse(printed.startsWith("{\n") ? printed : printed.split("\n")[0]);
  const url = pathToFileURL(join(folder, "page.html")).href;
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => {
    if (request.url() !== url && !request.url().startsWith("data:")) faults.push(request.url());
  });
  try {
    await page.goto(url);
    await settled(page);
    await look(page, report);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** @param {Page} page */
export const settled = (page) => page.waitForSelector('#page[aria-busy="false"]');

/**
 * The visible cards as a written state, read from where they lie on the screen.
 * @param {Page} page
 */
export const stacks = (page) =>
  page.evaluate(() => {
    const box = (element) => element.getBoundingClientRect();
    const cards = [...document.querySelectorAll(".card")]
      .filter((card) => getComputedStyle(card).visibility === "visible")
      .sort((a, b) => box(a).top - box(b).top);
    const on = (place) => cards.filter((card) => Math.abs(box(card).left - box(place).left) < 2);
    return [...document.querySelectorAll(".place")]
      .map(
        (place) =>
          on(place)
            .map((card) => card.dataset.card)
            .join(" ") || "-",
      )
      .join(" | ");
  });

/** @type {(page: Page) => Promise<number[]>} */
export const litLines = (page) =>
  page.$$eval("#source [aria-current]", (rows) => rows.map((row) => Number(row.dataset.line)));

/** @type {(page: Page) => Promise<number[]>} */
export const dimmed = (page) =>
  page.$$eval(".card.dimmed", (cards) => cards.map((card) => Number(card.dataset.card)));

/** @type {(state: Record<string, number[]>) => string} A report's state, written out. */
export const written = ({ left, middle, right }) =>
  [left, middle, right].map((stack) => stack.join(" ") || "-").join(" | ");

/**
 * The steps that `trace` prints: each one's state, and the line of its rule if it names one.
 * @param {string} policy
 * @param {string} start
 */
export function trace(policy, start) {
  const rows = immobilizer("trace", policy, "--from", start).split("\n");
  return rows.flatMap((row) => {
    const state = row.match(/^\s*\d+\s+([-\d ]+\|[-\d ]+\|[-\d ]+)/)?.[1];
    const line = Number(row.match(/line (\d+)/)?.[1]);
    return state ? [{ state: state.trim().replace(/ +/g, " "), line }] : [];
  });
}
