// The formation page: drag the ball to see where the team stands, and a player to change that.

import { coalesce, request } from "./api.js";
import { drag } from "./camera.js";
import { bind, byId, clamp, find, make, notify, set, write } from "./dom.js";
import { Draft, distance } from "./draft.js";
import { dots, Stage, TEAM_SIZE } from "./stage.js";

/**
 * @typedef {import("./camera.js").Point} Point
 * @typedef {import("./draft.js").Sample} Sample
 */

/** How near a sample, in figures' radii, the ball must come to settle on it. */
const SNAP = 1.5;

const stage = await Stage.open();
const chooser = find("#file", HTMLSelectElement);
/** @type {string[]} */
const files = await (await request("/api/formations")).json();
chooser.append(...files.map((name) => new Option(name)));
let file = 0;
/** @type {Draft} */
let draft;
/** @type {Sample} */
let shown;
let isMirrored = false;

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 */
async function send(method, path, body) {
  const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";
  const headers = { "Content-Type": "application/json", "Lanner-Key": key };
  return (await request(path, { method, headers, body: JSON.stringify(body) })).json();
}

/** @param {number} index */
async function open(index) {
  draft = new Draft(await (await request(`/api/formations/${index}`)).json());
  file = index;
  shown = structuredClone(draft.nearest({ x: 0, y: 0 }));
  notify(null);
  draw();
}

async function save() {
  const [saving, samples] = [draft, structuredClone(draft.samples)];
  /** @type {{stamp: string, backup: string | null}} */
  const receipt = await send("PUT", `/api/formations/${file}`, { samples, stamp: saving.stamp });
  saving.stamp = receipt.stamp;
  saving.saved = JSON.stringify(samples);
  notify(receipt.backup && `Saved in Lanner's layout. The file as it was is ${receipt.backup}`);
  draw();
}

/** The team's own code interpolates, so the page shows exactly what the players would do. */
const interpolate = coalesce(async () => {
  const players = await send("POST", "/api/positions", {
    samples: draft.samples,
    ball: shown.ball,
  });
  shown.players = draft.sampleAt(shown.ball)?.players ?? players;
  draw();
}, notify);

/** @param {Point} point */
function moveBall(point) {
  const { ball } = draft.nearest(point);
  shown.ball = distance(ball, point) < SNAP * stage.scale ? ball : point;
  draw();
  interpolate();
}

/**
 * @param {number} player
 * @param {Point} to
 */
function movePlayer(player, to) {
  const start = { ball: shown.ball, players: shown.players.map(rounded) };
  draft.move(start, player, to);
  if (isMirrored) draft.mirrorMove(start, player, to);
  shown.players = draft.sampleAt(shown.ball)?.players ?? shown.players;
  draw();
}

/** @param {Point} point */
function rounded({ x, y }) {
  return { x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 };
}

/** @param {MouseEvent} event */
function pointOnPitch(event) {
  const [{ x, y }, { width, height }] = [stage.camera.pointAt(event), stage.camera.whole];
  return rounded({ x: clamp(x, -width / 2, width / 2), y: clamp(y, -height / 2, height / 2) });
}

function draw() {
  stage.place(stage.ball, shown.ball);
  for (const [index, place] of shown.players.entries()) stage.place(stage.players[index], place);
  set(stage.part("#samples"), { d: dots(draft.samples.map((sample) => sample.ball)) });

  const sample = draft.sampleAt(shown.ball);
  const count = draft.samples.length;
  const figures = (/** @type {Point} */ { x, y }) =>
    [x, y].map((metres) => make("span", "figure", metres.toFixed(1)));
  const rows = draft.roles.map(({ name }, index) =>
    make("li", "", make("span", "task", `${index + 1} ${name}`), ...figures(shown.players[index])),
  );
  const ball = make("li", "chosen", make("span", "task", "Ball"), ...figures(shown.ball));
  byId("roles").replaceChildren(ball, ...rows);
  write(
    "sample",
    sample ? `Sample ${draft.samples.indexOf(sample) + 1} of ${count}` : "Between samples",
  );
  write("state", draft.isChanged ? "Not saved" : "Saved");
  byId("save").toggleAttribute("disabled", !draft.isChanged);
  byId("undo").toggleAttribute("disabled", !draft.canUndo);
  byId("remove").toggleAttribute("disabled", !sample || count === 1);
  set(byId("mirror"), { "aria-pressed": isMirrored });
}

/** @param {PointerEvent} press */
function grab(press) {
  const player = stage.playerHit(press);
  const isBall = press.target instanceof Node && stage.ball.contains(press.target);
  if (!isBall && player < 0) return;
  // The camera must not pan as well.
  press.stopPropagation();
  stage.camera.hasPanned = true;
  let hasMoved = false;
  drag((move) => {
    if (isBall) return moveBall(pointOnPitch(move));
    if (!hasMoved) draft.checkpoint();
    hasMoved = true;
    movePlayer(player, pointOnPitch(move));
  });
}

for (const opponent of stage.players.splice(TEAM_SIZE)) opponent.remove();
for (const figure of stage.players) set(figure, { display: "inline" });
stage.players[0].classList.add("goalie");
stage.svg.addEventListener("pointerdown", grab, { capture: true });
stage.svg.addEventListener("click", (click) => {
  if (!stage.camera.hasPanned) moveBall(pointOnPitch(click));
});
stage.camera.onChange = draw;
chooser.addEventListener("change", async () => {
  if (!draft.isChanged || confirm("Leave this formation without saving?")) {
    await open(chooser.selectedIndex).catch(notify);
  }
  chooser.selectedIndex = file;
  chooser.blur();
});
addEventListener("beforeunload", (event) => draft.isChanged && event.preventDefault());
bind({
  save: { keys: ["Control+s"], run: () => draft.isChanged && save().catch(notify) },
  undo: {
    keys: ["Control+z"],
    run: () => {
      draft.undo();
      interpolate();
    },
  },
  remove: {
    keys: ["Delete"],
    run: () => {
      const sample = draft.sampleAt(shown.ball);
      if (!sample || draft.samples.length === 1) return;
      draft.checkpoint();
      draft.remove(sample);
      interpolate();
    },
  },
  mirror: {
    keys: ["m"],
    run: () => {
      isMirrored = !isMirrored;
      draw();
    },
  },
});
await open(0).catch(notify);
