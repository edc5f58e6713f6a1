// Goals and lost balls: along the scrub bar, and as a list.

import { byId, find, make, set, write } from "./dom.js";
import { TEAM_SIZE } from "./stage.js";

/**
 * @typedef {import("./reel.js").Mark} Mark
 * @typedef {import("./reel.js").Reel} Reel
 * @typedef {import("./reel.js").Summary} Summary
 */

const SIDES = ["left", "right"];
/** The chart's own units. Its height is -1 to 1. */
const WIDTH = 1000;
const COLUMNS = 250;
const HALF_LENGTH = 52.5;
/** A long log has thousands of losses, and only the dearest are worth an element each. */
const LOSSES_SHOWN = 80;

export class Timeline {
  /** @type {Mark[]} In order of time. */
  marks = [];
  #slider = find("#scrub", HTMLInputElement);
  #listed = "";
  /** @type {HTMLElement[]} */
  #pins = [];

  /**
   * @param {(frame: number) => void} onScrub
   * @param {(mark: Mark) => void} onChoose
   */
  constructor(onScrub, onChoose) {
    this.onChoose = onChoose;
    this.#slider.addEventListener("input", () => onScrub(this.#slider.valueAsNumber));
  }

  /** @param {number} frame */
  point(frame) {
    this.#slider.valueAsNumber = frame;
  }

  /**
   * @param {Reel} reel
   * @param {Summary} summary
   */
  update(reel, summary) {
    const last = Math.max(1, reel.length - 1);
    this.#slider.max = String(last);
    const marks = summary.marks.filter((mark) => mark.frame < reel.length);
    // Rebuilding a live match's list with every frame would swallow clicks.
    const listed = JSON.stringify([marks, summary.teams]);
    if (listed !== this.#listed) this.#list(marks, summary.teams);
    this.#listed = listed;
    for (const [index, pin] of this.#pins.entries()) {
      pin.style.left = `${(100 * this.marks[index].frame) / last}%`;
    }
    showTerritory(reel);
  }

  /**
   * @param {Mark[]} marks
   * @param {string[]} teams
   */
  #list(marks, teams) {
    const goals = marks.filter((mark) => mark.kind === "goal");
    const losses = marks.filter((mark) => mark.kind === "loss").sort((a, b) => b.cost - a.cost);
    const dearest = losses.slice(0, LOSSES_SHOWN);
    this.marks = [...goals, ...dearest].sort((a, b) => a.frame - b.frame);
    this.#pins = this.marks.map((mark) => {
      const pin = this.#button(mark, "pin");
      if (mark.kind === "loss") {
        pin.style.height = `${15 + 35 * Math.sqrt(Math.max(0, mark.cost / dearest[0].cost) || 0)}%`;
      }
      const title = `${mark.cycle}: ${headline(mark, teams)}, ${mark.cause}`;
      return set(pin, { title, tabindex: -1 });
    });
    byId("pins").replaceChildren(...this.#pins);

    const row = (/** @type {Mark} */ mark) =>
      this.#button(
        mark,
        "row",
        make("span", "when", String(mark.cycle)),
        make("span", "what", make("b", "", headline(mark, teams)), make("small", "", mark.cause)),
        make("span", "figure", mark.kind === "loss" ? mark.cost.toFixed(3) : ""),
      );
    byId("goals").replaceChildren(...goals.map(row));
    byId("losses").replaceChildren(...dearest.map(row));
    const isCut = dearest.length < losses.length;
    write("loss-count", isCut ? `dearest ${dearest.length} of ${losses.length}` : "dearest first");
  }

  /**
   * @param {Mark} mark
   * @param {string} className
   * @param {Node[]} children
   */
  #button(mark, className, ...children) {
    const button = make("button", `${className} ${mark.kind} ${SIDES[mark.side]}`, ...children);
    button.addEventListener("click", () => this.onChoose(mark));
    return button;
  }
}

/**
 * @param {Mark} mark
 * @param {string[]} teams
 */
function headline({ kind, side, player }, teams) {
  const who = player === null ? teams[side] : `${teams[side]} ${(player % TEAM_SIZE) + 1}`;
  return kind === "goal" ? `Goal for ${who}` : who;
}

/**
 * How deep in the other team's half each side had the ball, over the match.
 * @param {Reel} reel
 */
function showTerritory(reel) {
  const SAMPLES = 8;
  const depths = Array.from({ length: COLUMNS + 1 }, (_, column) => {
    let sum = 0;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const share = Math.min(1, (column + sample / SAMPLES) / COLUMNS);
      sum += reel.ball(Math.round(share * (reel.length - 1))).x;
    }
    return sum / SAMPLES / HALF_LENGTH;
  });
  for (const [side, limit] of [Math.max, Math.min].entries()) {
    const points = depths.map((x, column) => `L${(column * WIDTH) / COLUMNS} ${-limit(0, x)}`);
    set(find(`#territory .${SIDES[side]}`, SVGElement), { d: `M0 0${points.join("")}V0Z` });
  }
}
