// The match page, on a log that is made up here.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Harness, pixelOf, placeOf, shows } from "./harness.js";

const NAME = "<img/src=x/onerror=window.hit=1>&amp;";
/** More than one batch of frames. */
const CYCLES = 2500;
const GOAL = 200;
const STOPPED = 50;

/**
 * The ball is at x = cycle / 100. Left 7 has it until cycle 100, and right 3 from then on.
 * @param {number} cycle
 */
function show(cycle) {
  const ball = cycle / 100;
  const holder = cycle < 100 ? "l 7" : "r 3";
  const players = ["l", "r"].flatMap((side, row) =>
    Array.from({ length: 11 }, (_, index) => {
      const id = `${side} ${index + 1}`;
      const kicks = id === holder ? `0x3 ${ball - 0.5} 0` : null;
      const state = kicks ?? `0x1 ${8 * index - 40} ${row * 40 - 20}`;
      return `((${id}) 0 ${state} 0 0 30 15 (v h 120) (s 4000 1 1 1000))`;
    }),
  );
  return `(show ${cycle} ((b) ${ball} 0 0.01 0) ${players.join(" ")})`;
}

function log() {
  const lines = ["ULG6", "(playmode 1 play_on)", `(team 1 ${NAME} Visitors 0 0)`];
  for (let cycle = 1; cycle < CYCLES; cycle++) {
    if (cycle === GOAL) {
      lines.push(`(playmode ${GOAL} goal_r)`, `(team ${GOAL} ${NAME} Visitors 0 1)`);
      lines.push(...Array(STOPPED).fill(show(cycle)), `(playmode ${GOAL} play_on)`);
    }
    lines.push(show(cycle));
  }
  return [...lines, `(playmode ${CYCLES} time_over)`, show(CYCLES), ""].join("\n");
}

const harness = await Harness.open();
after(() => harness.close());
writeFileSync(join(harness.folder, "<b>.rcg"), log());
const url = await harness.serve("view", "<b>.rcg");

/** @param {string} fragment */
async function open(fragment = "") {
  const page = await harness.visit(url + fragment);
  await page.waitForSelector('body[data-complete="true"]');
  return page;
}

test("a link opens its moment, and each moment has a link", async () => {
  const page = await open("#cycle=2400&player=r2");
  await shows(page, "#cycle", 2400);
  assert.deepEqual(await placeOf(page, "#ball"), [24, 0]);
  assert.deepEqual(await placeOf(page, ".selected"), [-32, 20]);
  await page.goto(`${url}#cycle=${GOAL}&stopped=7`);
  await shows(page, "#stopped", "+7");
  await shows(page, "#mode", "goal r");
  await shows(page, "#score", "0 : 1");
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(`${url}#cycle=${GOAL}&stopped=8`);
});

test("keys, buttons, the slider and the cycle's field move through the match", async () => {
  const page = await open();
  for (const [key, cycle] of Object.entries({
    ArrowRight: 2,
    "Shift+ArrowRight": 52,
    ArrowLeft: 51,
    End: CYCLES,
    Home: 1,
  })) {
    await page.keyboard.press(key);
    await shows(page, "#cycle", cycle);
  }
  await page.click("#forward");
  await shows(page, "#cycle", 2);
  await page.fill("#scrub", "999");
  await shows(page, "#cycle", 1000 - STOPPED);
  await page.fill("#cycle", "1234");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${url}#cycle=1234`);
  assert.deepEqual(await placeOf(page, "#ball"), [12.34, 0]);
});

test("it plays ten frames a second times its speed, and stops at the end", async () => {
  const page = await open();
  await page.clock.install();
  await page.goto(`${url}?again#cycle=2440`);
  await shows(page, "#cycle", 2440);
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Space");
  await page.clock.runFor(1025);
  await page.keyboard.press("Space");
  await page.clock.runFor(500);
  assert.equal(await page.inputValue("#cycle"), "2460");
  await page.click("#play");
  await page.clock.runFor(2500);
  assert.equal(await page.inputValue("#cycle"), String(CYCLES));
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
});

test("the wheel zooms about the pointer, a drag pans, and a click selects", async () => {
  const page = await open();
  const before = await pixelOf(page, [-8, -20]);
  await page.mouse.move(...before);
  await page.mouse.wheel(0, -100);
  await page.waitForURL(/zoom=1.20/);
  const [x, y] = await pixelOf(page, [-8, -20]);
  assert.ok(Math.hypot(x - before[0], y - before[1]) < 1);
  await page.mouse.down();
  await page.mouse.move(x + 30, y);
  await page.mouse.up();
  assert.ok(Math.abs((await pixelOf(page, [-8, -20]))[0] - x - 30) < 1);
  assert.equal(await page.locator(".selected").count(), 0);

  await page.click("#l5");
  await shows(page, "#shirt", 5);
  await shows(page, "#view", "120°");
  await shows(page, "#stamina", "50%");
  assert.equal(await page.getAttribute("#sight", "transform"), "translate(-8 -20) rotate(45)");
  await page.keyboard.press("Escape");
  await page.waitForSelector("#player", { state: "hidden" });
});

test("the timeline has the goal and the loss, and leads to them", async () => {
  const page = await open();
  await page.click(".pin.goal.right");
  await shows(page, "#cycle", GOAL);
  await page.click(".row.loss.left");
  // His last kick shows in cycle 99, so he chose it in 98.
  await page.waitForURL(/#cycle=98$/);
  await page.keyboard.press("n");
  await shows(page, "#cycle", GOAL);
});

test("names stay text, and nothing fails or comes from elsewhere", async () => {
  const page = await open("#cycle=5&player=l7");
  await shows(page, "#left-team", NAME);
  await shows(page, "#player-team", NAME);
  await shows(page, "#title", "<b>.rcg");
  await shows(page, ".row.loss.left b", `${NAME} 7`);
  assert.equal(await page.locator("img").count(), 1);
  assert.deepEqual(harness.faults, []);
});
