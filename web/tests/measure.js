// Times the page on a whole match's text log, and on that log played ten times over.
//
//     node tests/measure.js match.rcg

import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Harness, shows } from "./harness.js";

const RUNS = 10;
const SEEKS = 600;

/**
 * @param {string} log
 * @param {number} times
 */
function repeat(log, times) {
  const start = log.search(/^\((playmode|team|show) /m);
  const last = Number.parseInt(log.slice(log.lastIndexOf("\n(show ") + 7), 10);
  const lap = (/** @type {number} */ index) =>
    log
      .slice(start)
      .replace(/^(\(\w+) (\d+)/gm, (_, head, cycle) => `${head} ${+cycle + index * last}`);
  return log.slice(0, start) + Array.from({ length: times }, (_, index) => lap(index)).join("");
}

/**
 * Seeks to a far-off frame in every frame of the display.
 * @param {number} count
 * @returns {Promise<number[]>} The milliseconds from each to the next.
 */
async function scrub(count) {
  const slider = /** @type {HTMLInputElement} */ (document.getElementById("scrub"));
  const gaps = [];
  let before = await new Promise(requestAnimationFrame);
  for (let seek = 0; seek < count; seek++) {
    slider.valueAsNumber = Math.round(((seek * 0.618034) % 1) * Number(slider.max));
    slider.dispatchEvent(new Event("input"));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - before);
    before = now;
  }
  return gaps;
}

/** @param {number[]} times */
function describe(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => sorted[Math.round(share * (times.length - 1))];
  const [least, median, most, worst] = [0, 0.5, 0.95, 1].map((share) => at(share).toFixed(1));
  return `median ${median} ms, 95% ${most}, range ${least} to ${worst}, n = ${times.length}`;
}

const harness = await Harness.open();
try {
  const [whole, long] = [resolve(process.argv[2]), join(harness.folder, "long.rcg")];
  writeFileSync(long, repeat(readFileSync(whole, "latin1"), 10), "latin1");
  const page = await harness.visit("about:blank");
  for (const log of [whole, long]) {
    const openings = [];
    for (let run = 0; run < RUNS; run++) {
      await page.goto("about:blank");
      const start = performance.now();
      await page.goto(`${await harness.serve("view", log)}#cycle=100`);
      await page.waitForSelector('body[data-complete="true"]');
      await shows(page, "#cycle", 100);
      openings.push(performance.now() - start);
    }
    console.log(`${await page.getAttribute("body", "data-frames")} frames`);
    console.log(`  from the command to the whole match in the page: ${describe(openings)}`);
    console.log(`  from seek to seek: ${describe(await page.evaluate(scrub, SEEKS))}`);
  }
} finally {
  await harness.close();
}
