// One moment of a match, on the stage and on the scoreboard.

import { find, set, write } from "./dom.js";
import { LEAP } from "./reel.js";

/**
 * @typedef {import("./reel.js").Reel} Reel
 * @typedef {import("./reel.js").Still} Still
 * @typedef {import("./reel.js").Figure} Figure
 * @typedef {import("./stage.js").Stage} Stage
 */

const TRAIL_FRAMES = 15;

/**
 * @param {Stage} stage
 * @param {Still} still
 * @param {number} selected
 */
export function showFigures(stage, still, selected) {
  stage.place(stage.ball, still.ball);
  for (const [index, player] of still.players.entries()) {
    const figure = stage.players[index];
    stage.place(figure, player);
    set(find(".nose", SVGElement, figure), { transform: `rotate(${player.body})` });
    const { goalie, kicking, down, booked } = player;
    const states = { goalie, kicking, down, booked, selected: index === selected };
    for (const [state, holds] of Object.entries(states)) figure.classList.toggle(state, holds);
    set(figure, { display: player.onPitch ? "inline" : "none" });
  }
  showSight(stage, still.players[selected]);
}

/**
 * @param {Stage} stage
 * @param {Figure | undefined} player
 */
function showSight(stage, player) {
  const sight = set(stage.part("#sight"), { display: player?.onPitch ? "inline" : "none" });
  if (!player) return;
  set(sight, { transform: `translate(${player.x} ${player.y}) rotate(${player.face})` });
  set(stage.part("#reach"), { r: player.reach });
  const half = (player.view * Math.PI) / 360;
  const [x, y] = [Math.cos(half), Math.sin(half)];
  set(stage.part("#cone"), { d: `M0 0L${x} ${-y}A1 1 0 ${+(x < 0)} 1 ${x} ${y}Z` });
}

/**
 * @param {Stage} stage
 * @param {Reel} reel
 * @param {number} position
 */
export function showTrail(stage, reel, position) {
  let later = reel.ball(position);
  let path = `M${later.x} ${later.y}`;
  const newest = Math.floor(position);
  for (let frame = newest; frame >= Math.max(0, newest - TRAIL_FRAMES); frame--) {
    const ball = reel.ball(frame);
    if (Math.hypot(ball.x - later.x, ball.y - later.y) >= LEAP) break;
    path += `L${ball.x} ${ball.y}`;
    later = ball;
  }
  set(stage.part("#trail"), { d: path });
}

/**
 * @param {Still} still
 * @param {string[]} modes
 */
export function showScore({ cycle, stopped, mode, goals, penalties }, modes) {
  write("score", goals.join(" : "));
  write("penalties", penalties.some((scored) => scored > 0) ? `(${penalties.join(" : ")})` : "");
  write("mode", modes[mode].replaceAll("_", " "));
  write("stopped", stopped > 0 ? `+${stopped}` : "");
  const field = find("#cycle", HTMLInputElement);
  if (document.activeElement !== field) field.value = String(cycle);
}
