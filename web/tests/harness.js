// The real `lanner` and a headless Chromium, for the tests and for `measure.js`.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const LANNER = resolve(process.env.LANNER ?? join(ROOT, "target/release/lanner"));

export class Harness {
  folder = mkdtempSync(join(tmpdir(), "lanner-page-"));
  /** @type {string[]} Script errors, and requests that left the server. */
  faults = [];
  /** @type {import("node:child_process").ChildProcess[]} */
  #children = [];

  static async open() {
    const executablePath =
      process.env.CHROMIUM ??
      execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    return new Harness(await chromium.launch({ executablePath, args: ["--disable-quic"] }));
  }

  /** @param {import("playwright-core").Browser} browser */
  constructor(browser) {
    this.browser = browser;
  }

  /** @param {string[]} args */
  run(...args) {
    return execFileSync(LANNER, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /**
   * Starts `lanner`, and returns the address of its page.
   * @param {string[]} args
   * @returns {Promise<string>}
   */
  serve(...args) {
    const child = spawn(LANNER, args, { cwd: this.folder });
    this.#children.push(child);
    return new Promise((resolve, reject) => {
      let said = "";
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on("line", (line) => {
          said += `${line}\n`;
          if (line.startsWith("http://")) resolve(line);
        });
      }
      child.on("close", () => reject(new Error(`lanner ended: ${said}`)));
    });
  }

  /**
   * Closes the last page, which would go on drawing, and opens another.
   * @param {string} url
   */
  async visit(url) {
    for (const context of this.browser.contexts()) await context.close();
    const page = await this.browser.newPage({ viewport: { width: 1440, height: 860 } });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) this.faults.push(request.url());
    });
    await page.goto(url);
    return page;
  }

  async close() {
    await this.browser.close();
    for (const child of this.#children) {
      if (child.kill()) await once(child, "exit");
    }
    rmSync(this.folder, { recursive: true });
  }
}

/**
 * Waits until an element's text, or a field's value, is this.
 * @param {Page} page
 * @param {string} selector
 * @param {string | number} expected
 */
export async function shows(page, selector, expected) {
  const matches = (/** @type {string[]} */ [selector, expected]) => {
    const element = document.querySelector(selector);
    return (
      (element instanceof HTMLInputElement ? element.value : element?.textContent) === expected
    );
  };
  await page.waitForFunction(matches, [selector, String(expected)]).catch(() => {
    throw new Error(`${selector} never showed ${expected}`);
  });
}

/**
 * Where a figure is drawn, in metres.
 * @param {Page} page
 * @param {string} selector
 */
export async function placeOf(page, selector) {
  const transform = (await page.getAttribute(selector, "transform")) ?? "";
  return (/translate\((\S+) (\S+)\)/.exec(transform) ?? []).slice(1).map(Number);
}

/**
 * The pixel that shows a place on the pitch.
 * @param {Page} page
 * @param {number[]} place
 * @returns {Promise<[number, number]>}
 */
export function pixelOf(page, place) {
  return page.evaluate(([x, y]) => {
    const svg = /** @type {SVGSVGElement} */ (document.querySelector("#stage > svg"));
    const pixel = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined);
    return /** @type {[number, number]} */ ([pixel.x, pixel.y]);
  }, place);
}
