// The moment in the address: `#cycle=1234`, with `stopped`, `player` and `zoom` where they apply.

import { PLAYER_NAMES } from "./stage.js";

/**
 * @typedef {object} Link
 * @property {number} cycle
 * @property {number} stopped
 * @property {number} player His index, or -1.
 * @property {number} zoom
 */

/** @returns {Link | null} */
export function readLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("cycle") && !fields.has("player")) return null;
  const number = (/** @type {string} */ name) => Number(fields.get(name)) || 0;
  return {
    cycle: number("cycle"),
    stopped: number("stopped"),
    player: PLAYER_NAMES.indexOf(fields.get("player")?.toLowerCase() ?? ""),
    zoom: number("zoom") || 1,
  };
}

/** @param {Link} link */
export function writeLink({ cycle, stopped, player, zoom }) {
  const fields = new URLSearchParams({ cycle: String(cycle) });
  if (stopped > 0) fields.set("stopped", String(stopped));
  if (player >= 0) fields.set("player", PLAYER_NAMES[player]);
  if (zoom > 1) fields.set("zoom", zoom.toFixed(2));
  history.replaceState(null, "", `#${fields}`);
}
