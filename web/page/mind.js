// What the selected player believed and planned: on the pitch, and as a tree of tasks beside it.

import { coalesce, request } from "./api.js";
import { byId, make, parseSvg, set, write } from "./dom.js";

/**
 * @typedef {import("./stage.js").Stage} Stage
 *
 * @typedef {object} Branch
 * @property {string} task
 * @property {number | null} value Null if the task cannot be done.
 * @property {number | null} chance
 * @property {[number, number] | null} target
 * @property {boolean} chosen
 * @property {Branch[]} children
 *
 * @typedef {object} Thought All in the server's frame.
 * @property {Branch} tree
 * @property {{task: string, target: [number, number], chance: number, value: number}[]} candidates
 * @property {{low: number, high: number, colours: string[]}} scale
 * @property {{own: number | null, ball: number | null}} errors In metres.
 * @property {string | null} warning
 * @property {string} overlay SVG elements.
 */

/** How near a candidate, in figures' radii, the pointer must be to name it. */
const HOVER = 1.5;

export class Mind {
  /** @type {Thought | null} */
  #thought = null;
  #wanted = "";

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.layer = stage.part("#mind");
    stage.svg.addEventListener("pointermove", (event) => this.#hover(event));
  }

  /**
   * @param {number} player His index, or -1 to show nobody's.
   * @param {number} frame
   */
  show(player, frame) {
    const wanted = player < 0 ? "" : `/api/thought?player=${player}&frame=${frame}`;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (!wanted) return this.#render(null, "");
    set(document.body, { "aria-busy": true });
    this.#fetch();
  }

  #fetch = coalesce(
    async () => {
      const asked = this.#wanted;
      const thought = asked ? await (await request(asked)).json() : null;
      if (!this.#wanted) return;
      this.#render(thought, thought ? thought.warning : "His recording has no decision here.");
      set(document.body, { "aria-busy": asked !== this.#wanted });
    },
    (error) => this.#render(null, error instanceof Error ? error.message : ""),
  );

  /**
   * @param {Thought | null} thought
   * @param {string | null} warning
   */
  #render(thought, warning) {
    this.#thought = thought;
    set(document.body, { "aria-busy": false });
    write("warning", warning ?? "");
    byId("thought").hidden = !thought;
    byId("tip").hidden = true;
    this.#aim(null);
    const overlay = `<svg xmlns="${this.layer.namespaceURI}">${thought?.overlay ?? ""}</svg>`;
    this.layer.replaceChildren(...parseSvg(overlay).children);
    this.stage.svg.classList.toggle("thinking", !!thought);
    if (!thought) return;
    const { tree, candidates, scale, errors } = thought;
    byId("tree").replaceChildren(...this.#rows(tree, 0));
    write("own-error", errors.own === null ? "–" : `${errors.own.toFixed(2)} m`);
    write("ball-error", errors.ball === null ? "–" : `${errors.ball.toFixed(2)} m`);
    write("candidate-count", candidates.length);
    byId("scale").hidden = candidates.length === 0;
    byId("ramp").style.background = `linear-gradient(to right, ${scale.colours})`;
    write("low", worth(scale.low));
    write("high", worth(scale.high));
  }

  /**
   * @param {Branch} branch
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  #rows({ task, value, chance, target, chosen, children }, depth) {
    const row = make(
      "li",
      chosen ? "chosen" : "",
      make("span", "task", task),
      make("span", "figure", chance === null ? "" : percent(chance)),
      make("span", "figure", value === null ? "–" : worth(value)),
    );
    row.style.setProperty("--depth", String(depth));
    row.addEventListener("pointerenter", () => this.#aim(target));
    row.addEventListener("pointerleave", () => this.#aim(null));
    return [row, ...abridge(children).flatMap((child) => this.#rows(child, depth + 1))];
  }

  /** @param {[number, number] | null} target */
  #aim(target) {
    const marker = set(this.stage.part("#aim"), { display: target ? "inline" : "none" });
    if (target) this.stage.place(marker, { x: target[0], y: target[1] });
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const { x, y } = this.stage.camera.pointAt(event);
    const isShown = !byId("stage").classList.contains("no-candidates");
    let [nearest, gap] = [-1, HOVER * this.stage.scale];
    const candidates = (isShown && this.#thought?.candidates) || [];
    for (const [index, { target }] of candidates.entries()) {
      const distance = Math.hypot(target[0] - x, target[1] - y);
      if (distance < gap) [nearest, gap] = [index, distance];
    }
    const tip = byId("tip");
    tip.hidden = nearest < 0;
    this.#aim(candidates[nearest]?.target ?? null);
    if (nearest < 0) return;
    const { task, chance, value } = candidates[nearest];
    write("tip", `${task} · ${percent(chance)} · ${worth(value)}`);
    tip.style.translate = `${event.clientX + 14}px ${event.clientY + 14}px`;
  }
}

/**
 * A skill may try dozens of commands, which would push the other behaviours out of sight.
 * @param {Branch[]} children The best first.
 */
function abridge(children) {
  const isCommand = (/** @type {Branch} */ child) => child.children.length === 0 && !child.target;
  if (children.length < 3 || !children.every(isCommand)) return children;
  return [children[0], { ...children[1], task: `${children.length - 1} more` }];
}

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * Without the sign of what rounds to zero.
 * @param {number} goals
 */
const worth = (goals) => Number(goals.toFixed(4)).toFixed(4);
