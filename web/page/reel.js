// The frames of the match, kept packed as `viewer::Still` sends them, so a seek costs nothing.

import { request } from "./api.js";
import { PLAYER_NAMES } from "./stage.js";

/**
 * @typedef {object} Mark A goal or a lost ball.
 * @property {number} frame
 * @property {number} cycle
 * @property {"goal" | "loss"} kind
 * @property {number} side Of the team that scored, or lost the ball.
 * @property {number | null} player His index.
 * @property {string} cause
 * @property {number} cost In expected goals.
 *
 * @typedef {object} Summary
 * @property {number} revision Grows with every change.
 * @property {string} title
 * @property {string[]} teams
 * @property {string[]} modes The play modes' names.
 * @property {number} frames
 * @property {"log" | "server" | "match"} source
 * @property {boolean} complete Whether the last frame has come.
 * @property {string | null} notice
 * @property {Mark[]} marks
 * @property {number[]} recorded The players whose thoughts can be shown.
 *
 * @typedef {ReturnType<Reel["at"]>} Still
 * @typedef {Still["players"][number]} Figure
 */

const HEAD = 9;
const FIGURE = 8;
const STRIDE = HEAD + PLAYER_NAMES.length * FIGURE;
/** Nothing runs or rolls this many metres in a cycle; it was put there. */
export const LEAP = 4;

export class Reel {
  length = 0;
  #numbers = new Float32Array(0);

  /**
   * Fetches the next batch of frames.
   * @param {number} expected How many the server has.
   */
  async extend(expected) {
    const response = await request(`/api/frames?from=${this.length}`);
    const batch = new Float32Array(await response.arrayBuffer());
    const used = this.length * STRIDE;
    if (used + batch.length > this.#numbers.length) {
      const larger = new Float32Array(Math.max(expected * STRIDE, 2 * used + batch.length));
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    this.#numbers.set(batch, used);
    this.length += batch.length / STRIDE;
  }

  /** @param {number} frame */
  clock(frame) {
    return { cycle: this.#numbers[frame * STRIDE], stopped: this.#numbers[frame * STRIDE + 1] };
  }

  /** @param {number} position A frame, or a place between two. */
  ball(position) {
    return this.#glide(position, HEAD - 2);
  }

  /** @param {number} position A frame, or a place between two. */
  at(position) {
    const start = Math.floor(position) * STRIDE;
    const [cycle, stopped, mode, ...score] = this.#numbers.subarray(start, start + HEAD);
    const players = PLAYER_NAMES.map((_, index) => {
      const offset = HEAD + index * FIGURE;
      const [body, face, view, reach, stamina, flags] = this.#numbers.subarray(
        start + offset + 2,
        start + offset + FIGURE,
      );
      const [onPitch, goalie, kicking, down, booked] = [1, 2, 4, 8, 16].map(
        (bit) => !!(flags & bit),
      );
      const state = { onPitch, goalie, kicking, down, booked };
      return { ...this.#glide(position, offset), body, face, view, reach, stamina, ...state };
    });
    const [goals, penalties] = [score.slice(0, 2), score.slice(2, 4)];
    return { cycle, stopped, mode, goals, penalties, ball: this.ball(position), players };
  }

  /**
   * The first frame at this time or after it, or else the last.
   * @param {number} cycle
   * @param {number} stopped
   */
  find(cycle, stopped) {
    let frame = 0;
    for (; frame < this.length - 1; frame++) {
      const clock = this.clock(frame);
      if ((clock.cycle - cycle || clock.stopped - stopped) >= 0) break;
    }
    return frame;
  }

  /**
   * @param {number} position
   * @param {number} offset Of an x and a y within a frame.
   */
  #glide(position, offset) {
    const [from, to] = [Math.floor(position), Math.ceil(position)].map((frame) => ({
      x: this.#numbers[frame * STRIDE + offset],
      y: this.#numbers[frame * STRIDE + offset + 1],
    }));
    const share = Math.hypot(to.x - from.x, to.y - from.y) < LEAP ? position % 1 : 0;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }
}
