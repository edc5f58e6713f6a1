// The place in the match, and how it moves with the wall clock.

import { clamp } from "./dom.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const FRAME_MILLISECONDS = 100;

export class Playback {
  /** A frame, or while playing a place between two. */
  position = 0;
  /** @type {"paused" | "playing" | "live"} Live stays at the newest frame. */
  state = "paused";
  speed = 1;
  last = 0;
  /** Whether more frames may come. */
  isGrowing = true;

  get frame() {
    return Math.floor(this.position);
  }

  /** @param {number} frame */
  seek(frame) {
    this.position = clamp(frame, 0, this.last);
    if (this.state === "live") this.state = "playing";
  }

  /** @param {number} frame */
  pauseAt(frame) {
    this.seek(frame);
    this.state = "paused";
  }

  toggle() {
    if (this.state !== "paused") return this.pauseAt(this.frame);
    if (this.frame === this.last && !this.isGrowing) this.position = 0;
    this.state = "playing";
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + notches, 0, SPEEDS.length - 1)];
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    if (this.state === "paused") return;
    const played = this.position + (this.speed * milliseconds) / FRAME_MILLISECONDS;
    this.position = this.state === "live" ? this.last : Math.min(played, this.last);
    if (this.position === this.last && !this.isGrowing) this.state = "paused";
  }
}
