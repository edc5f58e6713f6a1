// The formation page, on files that are made up here.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Harness, pixelOf, placeOf, shows } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

const harness = await Harness.open();
after(() => harness.close());

/**
 * Three samples, in which each player keeps his distance from the ball.
 * @param {string} name
 */
async function open(name) {
  const path = join(harness.folder, name);
  const read = () => JSON.parse(readFileSync(path, "utf8"));
  const role = Array.from({ length: 11 }, (_, index) => ({
    number: index + 1,
    name: "<i>Back</i>",
    pair: { 1: 3, 2: 2 }[index] ?? 0,
  }));
  const data = [
    [0, 0],
    [20, -20],
    [20, 20],
  ].map(([x, y]) => {
    const players = role.map(({ number }) => [number, { x: x - 4 * number, y: y / 2 + 5 }]);
    return { ball: { x, y }, ...Object.fromEntries(players) };
  });
  writeFileSync(path, JSON.stringify({ method: "DelaunayTriangulation", role, data }));
  const page = await harness.visit(await harness.serve("view", "--formation", name));
  await shows(page, "#sample", "Sample 1 of 3");
  return { page, path, read };
}

/**
 * @param {Page} page
 * @param {string} figure
 * @param {number[]} to
 */
async function drag(page, figure, to) {
  await page.hover(figure);
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, to)));
  await page.mouse.up();
}

/** @type {(place: {x: number, y: number}, expected: number[]) => void} */
const assertNear = ({ x, y }, [ex, ey]) => assert.ok(Math.hypot(x - ex, y - ey) < 0.2, `${x} ${y}`);

test("the team follows the ball, and a dragged player makes a sample that is saved", async () => {
  const { page, read } = await open("new.conf");
  await shows(page, "#roles li:nth-child(2) .task", "1 <i>Back</i>");
  await drag(page, "#ball", [10, 4]);
  await shows(page, "#roles li:nth-child(2) .figure", "6.0");
  await drag(page, "#l2", [-30, -25]);
  await shows(page, "#sample", "Sample 4 of 4");
  assert.equal(read().data.length, 3);
  await page.click("#save");
  await shows(page, "#state", "Saved");
  const { ball, 1: goalie, 2: back } = read().data[3];
  assertNear(ball, [10, 4]);
  assertNear(goalie, [6, 7]);
  assertNear(back, [-30, -25]);
  assert.ok(readdirSync(harness.folder).includes("new.conf.orig"));
});

test("a move can be mirrored and undone, and a sample removed", async () => {
  const { page, read } = await open("mirror.conf");
  await drag(page, "#ball", [19.5, -19.5]);
  await shows(page, "#roles li:nth-child(2) .figure", "16.0");
  await drag(page, "#l5", [-40, 0]);
  await page.keyboard.press("Control+z");
  await shows(page, "#roles li:nth-child(6) .figure", "0.0");
  assert.deepEqual(await placeOf(page, "#l5"), [0, -5]);
  await page.click("#mirror");
  await drag(page, "#l2", [-10, -30]);
  await page.mouse.click(...(await pixelOf(page, [0.5, 0])));
  await page.click("#remove");
  await page.keyboard.press("Control+s");
  await shows(page, "#state", "Saved");
  const { data } = read();
  assert.equal(data.length, 2);
  assertNear(data[0][2], [-10, -30]);
  assertNear(data[1][3], [-10, 30]);
});

test("a file that was changed meanwhile is left alone, and the page says so", async () => {
  const { page, path } = await open("changed.conf");
  await drag(page, "#l2", [-10, -30]);
  const changed = `# Mine\n${readFileSync(path, "utf8")}`;
  writeFileSync(path, changed);
  await page.click("#save");
  await page.getByText("has changed since").waitFor();
  assert.equal(readFileSync(path, "utf8"), changed);
  await shows(page, "#state", "Not saved");
  assert.deepEqual(harness.faults, []);
});
