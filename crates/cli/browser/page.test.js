// The page in a real browser, against what the command prints.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dimmed,
  immobilizer,
  litLines,
  settled,
  stacks,
  trace,
  withPage,
  write,
  written,
} from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, id: string, words: RegExp) => Promise<void>} */
const says = async (page, id, words) => assert.match(await page.innerText(id), words);

/** @type {(page: Page, start: string) => Promise<void>} */
async function deal(page, start) {
  await page.fill("#start", start);
  await page.keyboard.press("Enter");
}

/** @type {(page: Page, steps: { state: string, line?: number }[]) => Promise<void>} */
async function stepsThrough(page, steps) {
  assert(steps.length > 0);
  for (const { state, line } of steps) {
    assert.equal(await stacks(page), state);
    if (line) assert.deepEqual(await litLines(page), [line]);
    await page.keyboard.press("ArrowRight");
  }
}

test("a cycle plays as reported, with its rules lit and its hidden cards dimmed", () =>
  withPage("fails-at-4 -n 4", async (page, report) => {
    const [headline] = immobilizer("verify", "fails-at-4", "-n", "4").split("\n");
    assert.equal(await page.innerText("h1"), headline);
    const states = report.counterexample.steps.map((step) => written(step.state));
    const lines = trace("fails-at-4", states[0]).map((step) => step.line);
    for (const step of [0, 1, 0, 1, 0]) {
      assert.equal(await stacks(page), states[step]);
      assert.deepEqual(await litLines(page), [lines[step]]);
      assert.deepEqual(await dimmed(page), [3, 4]);
      await page.click("#forward");
    }
    await page.click("#back");
    assert.equal(await stacks(page), states[0]);
  }));

test("the switch leaves only the top cards", () =>
  withPage("fzy -n 5", async (page) => {
    await deal(page, "3 2 5 | - | 1 4");
    await page.check("#hide");
    assert.equal(await stacks(page), "3 | - | 1");
    assert.equal(await page.innerText("#state"), "3 | - | 1");
    await page.keyboard.press("h");
    assert.equal(await stacks(page), "3 2 5 | - | 1 4");
  }));

test("the worst start plays to the goal, pauses, and scrubs", () =>
  withPage("fzy -n 4", async (page, report) => {
    const steps = trace("fzy", written(report.moves.worst_start));
    await page.keyboard.press("Space");
    await says(page, "#play", /Pause/);
    await page.click("#play");
    await says(page, "#play", /Play/);
    await page.selectOption("#speed", "500");
    await page.click("#play");
    await page.waitForSelector('[data-ending="goal"]');
    assert.equal(await stacks(page), "1 2 3 4 | - | -");
    await says(page, "#step", /25 of 25/);
    await page.fill("#scrub", "7");
    assert.equal(await stacks(page), steps[7].state);
    await page.keyboard.press("Shift+ArrowRight");
    assert.equal(await stacks(page), steps[17].state);
  }));

test("a typed start plays as trace plays it", async () => {
  for (const [policy, cards, start] of [
    ["fzy", 5, "30,20 | ５ | 99 41"],
    ["winkler", 3, "Q, king | – | a"],
    ["ping-pong.rules", 5, "4 | 2 5 | 1 3"],
    ["choice-with-gap.rules", 3, "2 3 | 1 | -"],
  ]) {
    await withPage(`${policy} -n ${cards}`, async (page) => {
      const steps = trace(policy, start);
      await deal(page, start);
      await says(page, "#step", new RegExp(`of ${steps.length - 1}$`));
      await stepsThrough(page, steps);
    });
  }
});

test("a shuffled start ends where trace ends", () =>
  withPage("fails-at-4 -n 7", async (page) => {
    for (let round = 0; round < 10; round++) {
      await page.keyboard.press("s");
      const start = await stacks(page);
      const steps = trace("fails-at-4", start);
      await page.keyboard.press("End");
      assert.equal(await stacks(page), steps.at(-1).state, start);
      assert.equal(await page.inputValue("#scrub"), String(steps.length - 1), start);
    }
  }));

test("a start says when its cards are renumbered", () =>
  withPage("fzy -n 3", async (page) => {
    for (const [start, caption] of [
      ["30 20 | - | 10", /^The cards are renumbered by rank\. This start/],
      ["３ ２ | - | １", /^This start/],
      ["Q K | - | A", /^This start/],
    ]) {
      await deal(page, start);
      await says(page, "#caption", caption);
      assert.equal(await page.inputValue("#start"), "3 2 | - | 1");
    }
  }));

test("a bad start is named, and changes nothing", () =>
  withPage("fzy -n 3", async (page, report) => {
    for (const [start, problem] of [
      ["1 2 | 2 | -", /Card 2 is repeated/],
      ["1 | 3 | -", /Card 2 is missing/],
      ["A | K | -", /Card Q is missing/],
      ["A | 2 | 3", /not both/],
      ["10 20 | 30 | 40", /3 cards, not 4/],
      ["1 2 3", /3 stacks, not 1/],
      ["<b> | 1 | 2", /“<b>” is not a card/],
      ["321 | - | -", /“321” could be one card or several/],
      ["4 21 | 3 | -", /run together/],
      ["2 | 0 | 1", /0 could be a card or an empty stack/],
      ["2³ | 4 | 1", /“³” is not a plain digit/],
      ["① | 2 | 3", /not a plain digit/],
    ]) {
      await deal(page, start);
      await says(page, "#problem", problem);
    }
    assert.equal(await stacks(page), written(report.moves.worst_start));
  }));

test("a cycle with choices, and a trap, follow the report's steps", async () => {
  for (const line of [
    "random.rules -n 4",
    "cover-either.rules -n 5",
    "trapped.rules -n 4 --choices random",
  ]) {
    await withPage(line, async (page, { counterexample: { steps, kind } }) => {
      await says(page, "#caption", new RegExp(kind));
      await stepsThrough(
        page,
        [...steps, steps[0]].map((step) => ({ state: written(step.state) })),
      );
    });
  }
});

test("a worst start with choices takes the slowest", () =>
  withPage("free-choice.rules -n 6", (page, { moves }) =>
    says(page, "#caption", new RegExp(`in ${moves.worst} moves, with the slowest choices`)),
  ));

test("coins follow their seed", () =>
  withPage("random.rules -n 4 --choices random --expected", async (page) => {
    await says(page, "#facts", /expected moves/);
    const lengths = [];
    for (const seed of ["1", "2", "1"]) {
      await page.fill("#seed", seed);
      await deal(page, "4 3 | 2 | 1");
      lengths.push(await page.innerText("#step"));
    }
    assert.equal(lengths[0], lengths[2]);
    assert.notEqual(lengths[0], lengths[1]);
  }));

test("a state with no move lights the rule at fault, however long the text", async () => {
  write("long.rules", `${"# padding\r\n".repeat(5000)}* * * : R -> L\r\n`);
  await withPage("long.rules -n 3", async (page) => {
    await says(page, "#narration", /line 5001 draws from an empty stack/);
    assert.deepEqual(await litLines(page), [5001]);
  });
});

test("the histogram says what share of the starts so many prisoners free", () =>
  withPage("fzy -n 4 --histogram", async (page, { moves }) => {
    assert.equal(await page.locator(".bar").count(), moves.histogram.length);
    const freed = moves.histogram.slice(0, 11).reduce((sum, count) => sum + Number(count), 0);
    await page.fill("#prisoners", "10");
    await says(
      page,
      "#freed",
      new RegExp(`10 prisoners free ${Math.floor((1e4 * freed) / 360) / 100}%`),
    );
    await page.fill("#prisoners", "25");
    await says(page, "#freed", /25 prisoners free 100%/);
  }));

test("several reports open on a refutation, and any can be picked", () =>
  withPage("fzy fails-at-4 -n 1..4", async (page) => {
    await says(page, "h1", /fails-at-4 is refuted for 4 cards/);
    assert.equal(await page.locator("#worst circle").count(), 7);
    assert.equal(await page.locator("#mean circle").count(), 7);
    await page.getByRole("button", { name: "fzy, 3 cards" }).click();
    await settled(page);
    await says(page, "h1", /fzy is proved for 3 cards/);
    await page.selectOption("#pick", { index: 0 });
    await settled(page);
    assert.equal(await page.locator(".card").count(), 1);
  }));

test("names and comments stay text", async () => {
  const name = `<img src=x onerror=console.log(1)><!--<script>"&amp;`;
  const comment = "# </script><script>console.log(2)</script> <!-- \u2028 \u202e ${0} {data}";
  write(`${name}.rules`, `${comment}\n* * * : any\n`);
  await withPage([`${name}.rules`, "-n", "2..3"], async (page) => {
    assert((await page.innerText("h1")).startsWith(`${name} is refuted`));
    assert.equal(await page.textContent("#source li"), comment);
    assert.deepEqual(await litLines(page), [2]);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a run of 172,667 moves opens and scrubs at once", () =>
  withPage("slow.rules -n 10", async (page) => {
    await says(page, "#step", /0 of 172,667/);
    await page.fill("#scrub", "100000");
    const middle = await stacks(page);
    await page.keyboard.press("End");
    assert.equal(await stacks(page), "1 2 3 4 5 6 7 8 9 10 | - | -");
    assert((await page.evaluate(() => performance.now())) < 10_000);
    assert.match(
      immobilizer("trace", "slow.rules", "--quiet", "--from", middle),
      /in 72,667 moves/,
    );
  }));

test("symbolic, verdict-only and undecided reports play, and fit a phone", async () => {
  for (const [line, caption, prisoners] of [
    ["chiba -n 20", /worst start reaches the goal/, true],
    ["fzy -n 20 --verdict-only", /shuffled one reaches the goal/, false],
    ["fzy -n 100 --timeout 0", /shuffled one reaches the goal/, false],
  ]) {
    const look = async (page) => {
      await says(page, "#caption", caption);
      assert.equal(await page.isVisible("#freed"), prisoners);
      assert.equal(await page.isVisible("#histogram"), false);
      assert.equal(await stacks(page), await page.innerText("#state"));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    };
    await withPage(line, look, { width: 360, height: 740 });
  }
});
