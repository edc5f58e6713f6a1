// Which part of the pitch is in view. The wheel zooms about the pointer, and a drag pans.

import { clamp, set } from "./dom.js";

/** @typedef {{x: number, y: number}} Point In metres. */

const MAX_ZOOM = 40;
/** Pixels that a pointer may slip and still have clicked. */
const SLIP = 4;

export class Camera {
  zoom = 1;
  /** @type {Point} */
  centre = { x: 0, y: 0 };
  /** Whether the latest press turned into a drag. */
  hasPanned = false;
  onChange = () => {};

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.whole = { x, y, width, height };
    svg.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoomBy(1.2 ** -clamp(event.deltaY / 100, -1, 1), this.pointAt(event));
      },
      { passive: false },
    );
    svg.addEventListener("pointerdown", (press) => this.#pan(press));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.svg.getScreenCTM()?.inverse(),
    );
    return { x, y };
  }

  /**
   * @param {number} factor
   * @param {Point} [anchor] The point that stays where it is.
   */
  zoomBy(factor, anchor = this.centre) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, MAX_ZOOM);
    const share = before / this.zoom;
    this.lookAt({
      x: anchor.x + (this.centre.x - anchor.x) * share,
      y: anchor.y + (this.centre.y - anchor.y) * share,
    });
    this.onChange();
  }

  /** @param {Point} centre */
  lookAt(centre) {
    const [width, height] = [this.whole.width / this.zoom, this.whole.height / this.zoom];
    const x = clamp(centre.x - width / 2, this.whole.x, this.whole.x + this.whole.width - width);
    const y = clamp(centre.y - height / 2, this.whole.y, this.whole.y + this.whole.height - height);
    this.centre = { x: x + width / 2, y: y + height / 2 };
    set(this.svg, { viewBox: `${x} ${y} ${width} ${height}` });
  }

  /** @param {PointerEvent} press */
  #pan(press) {
    this.hasPanned = false;
    const grip = this.pointAt(press);
    drag((move) => {
      this.hasPanned ||= Math.hypot(move.x - press.x, move.y - press.y) > SLIP;
      if (!this.hasPanned) return;
      const { x, y } = this.pointAt(move);
      this.lookAt({ x: this.centre.x + grip.x - x, y: this.centre.y + grip.y - y });
    });
  }
}

/**
 * Follows the pointer until it is released.
 * @param {(move: PointerEvent) => void} onMove
 */
export function drag(onMove) {
  const release = new AbortController();
  const { signal } = release;
  addEventListener("pointermove", onMove, { signal });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => release.abort(), { signal });
  }
}
