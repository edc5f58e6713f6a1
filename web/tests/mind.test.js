// A match that is followed while it is played, and then its players' thoughts.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Harness, pixelOf, placeOf, shows } from "./harness.js";

/** @typedef {import("../page/mind.js").Thought} Thought */

const harness = await Harness.open();
after(() => harness.close());
const match = ["match", "--seed=1", "--budget=fast", "server::half_time=10"];
const url = await harness.serve(...match, "--view", "--record=recorded");

test("a live match plays by itself, and all of it can be seen", async () => {
  const page = await harness.visit(url);
  await shows(page, "#right-team", "Lanner_R");
  await shows(page, "#mode", "play on");
  await page.waitForSelector('body[data-complete="true"]');
  await page.keyboard.press("End");
  await shows(page, "#cycle", 200);
  await shows(page, "#mode", "time over");
  assert.equal(await page.isHidden("#live"), true);
});

/** Some moment at which a player of the right team, whose frame is turned, has a choice. */
async function findChoice() {
  for (let frame = 10; frame < 200; frame++) {
    for (let player = 11; player < 22; player++) {
      const answer = await fetch(`${url}api/thought?player=${player}&frame=${frame}`);
      /** @type {Thought | null} */
      const thought = await answer.json();
      if (thought && thought.candidates.length > 1) return { frame, player, thought };
    }
  }
  throw new Error("the right team never had a choice");
}

test("a click shows his cone, clouds, candidates and tree", async () => {
  const page = await harness.visit(url);
  await page.waitForSelector('body[data-complete="true"]');
  const { frame, player, thought } = await findChoice();
  await page.keyboard.press("Home");
  await page.fill("#scrub", String(frame));
  const figure = `#r${player - 10}`;
  await page.dispatchEvent(figure, "click");
  await shows(page, "#candidate-count", thought.candidates.length);

  const chosen = await page.locator("#tree .chosen .task").allTextContents();
  assert.deepEqual(chosen.slice(0, 2), ["Root", thought.tree.children[0].task]);
  assert.equal(await page.getAttribute("#sight", "display"), "inline");
  const [x, y] = await placeOf(page, figure);
  const own = (await page.getAttribute(".cloud.myself", "d")) ?? "";
  const [ownX, ownY] = own.slice(1).split(/[ h]/).map(Number);
  assert.ok(Math.hypot(ownX - x, ownY - y) < 2, `${ownX} ${ownY} for ${x} ${y}`);

  // Candidates come, and are drawn, in order of value.
  const best = thought.candidates[thought.candidates.length - 1];
  const colour = await page.locator(".candidate").last().getAttribute("stroke");
  assert.equal(colour, thought.scale.colours.at(-1));
  await page.mouse.move(...(await pixelOf(page, best.target)));
  assert.match((await page.textContent("#tip")) ?? "", /^\w+ · \d+% · /);

  await page.keyboard.press("b");
  await page.waitForSelector(".clouds", { state: "hidden" });
  await page.keyboard.press("Escape");
  await page.waitForSelector("#mind > *", { state: "detached" });
  assert.deepEqual(harness.faults, []);
});
