// A formation being edited, with its undo history.

/**
 * @typedef {import("./camera.js").Point} Point
 * @typedef {{ball: Point, players: Point[]}} Sample
 *
 * @typedef {object} Sheet A formation as the server sends it.
 * @property {{name: string, partner: number | null}[]} roles A partner is a shirt number.
 * @property {Sample[]} samples
 * @property {string} stamp Names the file's contents, so that a save undoes nobody's change.
 */

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} point */
const mirrored = ({ x, y }) => ({ x, y: 0 - y });

export class Draft {
  /** @type {string[]} */
  #history = [];

  /** @param {Sheet} sheet */
  constructor({ roles, samples, stamp }) {
    this.roles = roles;
    this.samples = samples;
    this.stamp = stamp;
    this.saved = JSON.stringify(samples);
  }

  get isChanged() {
    return JSON.stringify(this.samples) !== this.saved;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** Starts a change that one undo takes back. */
  checkpoint() {
    this.#history.push(JSON.stringify(this.samples));
  }

  undo() {
    const earlier = this.#history.pop();
    if (earlier) this.samples = JSON.parse(earlier);
  }

  /** @param {Point} ball */
  nearest(ball) {
    return this.samples.reduce((a, b) => (distance(b.ball, ball) < distance(a.ball, ball) ? b : a));
  }

  /** @param {Point} ball */
  sampleAt(ball) {
    return this.samples.find((sample) => distance(sample.ball, ball) === 0);
  }

  /** @param {Sample} unwanted */
  remove(unwanted) {
    this.samples = this.samples.filter((sample) => sample !== unwanted);
  }

  /**
   * Moves a player in the sample at this ball. If there is none, `shown` becomes it.
   * @param {Sample} shown
   * @param {number} player
   * @param {Point} to
   */
  move(shown, player, to) {
    let sample = this.sampleAt(shown.ball);
    if (!sample) {
      sample = structuredClone(shown);
      this.samples.push(sample);
    }
    sample.players[player] = to;
  }

  /**
   * Makes the same move on the other flank.
   * @param {Sample} shown
   * @param {number} player
   * @param {Point} to
   */
  mirrorMove({ ball, players }, player, to) {
    const partner = (/** @type {number} */ index) => (this.roles[index].partner ?? index + 1) - 1;
    if (ball.y === 0 && partner(player) === player) return;
    const image = {
      ball: mirrored(ball),
      players: players.map((_, index) => mirrored(players[partner(index)])),
    };
    this.move(image, partner(player), mirrored(to));
  }
}
