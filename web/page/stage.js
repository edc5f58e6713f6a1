// The pitch and its figures. The server draws them, as it does for `--frame`; this moves them.

import { request } from "./api.js";
import { Camera } from "./camera.js";
import { byId, find, parseSvg, set } from "./dom.js";

/** @typedef {import("./camera.js").Point} Point */

export const TEAM_SIZE = 11;
/** At this scale a figure is as large as a real player. */
const LIFE_SIZE = 0.25;

/** `l1` to `l11`, then `r1` to `r11`. */
export const PLAYER_NAMES = ["l", "r"].flatMap((side) =>
  Array.from({ length: TEAM_SIZE }, (_, index) => `${side}${index + 1}`),
);

export class Stage {
  static async open() {
    const svg = parseSvg(await (await request("/stage.svg")).text());
    byId("stage").prepend(svg);
    return new Stage(svg);
  }

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.camera = new Camera(svg);
    this.ball = this.part("#ball");
    this.players = PLAYER_NAMES.map((name) => this.part(`#${name}`));
  }

  /** @param {string} selector */
  part(selector) {
    return find(selector, SVGElement, this.svg);
  }

  /** Figures are larger than life from afar, and shrink to their true size close up. */
  get scale() {
    return Math.max(LIFE_SIZE, this.camera.zoom ** -0.6);
  }

  /**
   * @param {SVGElement} figure
   * @param {Point} point
   */
  place(figure, { x, y }) {
    set(figure, { transform: `translate(${x.toFixed(3)} ${y.toFixed(3)}) scale(${this.scale})` });
  }

  /**
   * The index of the player whom an event hit, or -1.
   * @param {Event} event
   */
  playerHit({ target }) {
    return this.players.findIndex((figure) => target instanceof Node && figure.contains(target));
  }
}

/**
 * The `d` of a path of dots.
 * @param {Point[]} points
 */
export const dots = (points) => points.map(({ x, y }) => `M${x} ${y}h0`).join("");
