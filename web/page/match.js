// The match page: its state, its controls, and the loop that draws it.

import { request } from "./api.js";
import { bind, byId, find, notify, set, write } from "./dom.js";
import { showFigures, showScore, showTrail } from "./figures.js";
import { readLink, writeLink } from "./link.js";
import { Mind, percent } from "./mind.js";
import { Playback } from "./playback.js";
import { Reel } from "./reel.js";
import { Stage, TEAM_SIZE } from "./stage.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {import("./reel.js").Mark} Mark
 * @typedef {import("./reel.js").Summary} Summary
 */

/** Browsers refuse to have the address rewritten many times a second. */
const LINK_DELAY = 300;

const stage = await Stage.open();
const { camera } = stage;
const reel = new Reel();
const playback = new Playback();
const mind = new Mind(stage);
const timeline = new Timeline((frame) => playback.seek(frame), openMark);
let summary = await fetchSummary(-1);
/** The index of the selected player, or -1. */
let selected = -1;
/** Whether the camera keeps to him, or else to the ball. */
let isTracking = false;
/** A link waits here until its frame has come. */
let pendingLink = readLink();
let drawn = "";
let linkTimer = 0;

/**
 * Waits for a summary that is newer than `revision`.
 * @param {number} revision
 * @returns {Promise<Summary>}
 */
async function fetchSummary(revision) {
  return (await request(`/api/match?from=${revision + 1}`)).json();
}

/** Takes in frames for as long as the server has news. */
async function load() {
  for (;;) {
    while (reel.length < summary.frames) {
      await reel.extend(summary.frames);
      playback.last = reel.length - 1;
      followLink();
    }
    playback.isGrowing = !summary.complete;
    followLink();
    showSummary();
    if (summary.complete) return;
    summary = await fetchSummary(summary.revision);
  }
}

function showSummary() {
  document.title = `${summary.teams.join(" v ")} · Lanner`;
  write("title", summary.title);
  write("left-team", summary.teams[0]);
  write("right-team", summary.teams[1]);
  notify(summary.notice);
  byId("live").hidden = summary.complete || summary.source === "log";
  if (reel.length > 0) timeline.update(reel, summary);
  set(document.body, { "data-frames": reel.length, "data-complete": summary.complete });
  drawn = "";
}

function followLink() {
  if (!pendingLink || reel.length === 0) return;
  const { cycle, stopped, player, zoom } = pendingLink;
  const frame = reel.find(cycle, stopped);
  if (frame === playback.last && playback.isGrowing) return;
  playback.pauseAt(frame);
  selected = player;
  const still = reel.at(frame);
  camera.zoomBy(zoom / camera.zoom);
  camera.lookAt(still.players[player] ?? still.ball);
  pendingLink = null;
}

function updateLink() {
  if (pendingLink) return;
  writeLink({ ...reel.clock(playback.frame), player: selected, zoom: camera.zoom });
}

/** @param {Mark} mark */
function openMark({ frame, player }) {
  playback.pauseAt(frame);
  selected = player !== null && summary.recorded.includes(player) ? player : -1;
}

/** @param {Mark | undefined} mark */
function skipTo(mark) {
  if (mark) openMark(mark);
}

function draw() {
  const isRecorded = summary.recorded.includes(selected);
  // A belief is of one cycle, so the truth beside it must not glide on.
  const position = isRecorded ? playback.frame : playback.position;
  const state = [position, playback.state, playback.speed, selected, camera.zoom, isTracking];
  if (reel.length === 0 || state.join() === drawn) return;
  drawn = state.join();

  const still = reel.at(position);
  if (isTracking) camera.lookAt(still.players[selected] ?? still.ball);
  showFigures(stage, still, selected);
  showTrail(stage, reel, position);
  showScore(still, summary.modes);
  showPlayer(still.players[selected], isRecorded);
  mind.show(isRecorded ? selected : -1, playback.frame);
  timeline.point(playback.frame);
  write("speed", `${playback.speed}×`);
  set(byId("play"), { "aria-pressed": playback.state !== "paused" });
  set(byId("live"), { "aria-pressed": playback.state === "live" });
  set(byId("track"), { "aria-pressed": isTracking });
  clearTimeout(linkTimer);
  if (playback.state === "paused") linkTimer = window.setTimeout(updateLink, LINK_DELAY);
}

/**
 * @param {import("./reel.js").Figure | undefined} player
 * @param {boolean} isRecorded
 */
function showPlayer(player, isRecorded) {
  byId("player").hidden = !player;
  byId("events").hidden = isRecorded;
  byId("unrecorded").hidden = isRecorded;
  if (!player) return;
  const side = Math.floor(selected / TEAM_SIZE);
  set(byId("shirt"), { class: side === 0 ? "left" : "right" });
  write("shirt", (selected % TEAM_SIZE) + 1);
  write("player-team", summary.teams[side]);
  write("stamina", percent(player.stamina));
  write("view", `${player.view.toFixed(0)}°`);
}

/** @param {number} before */
function animate(before) {
  requestAnimationFrame((now) => {
    // A tab that was out of sight goes on from where it was.
    playback.advance(Math.min(Math.max(0, now - before), 250));
    draw();
    animate(now);
  });
}

/** @param {number} frames */
const step = (frames) => () => playback.pauseAt(playback.frame + frames);

/** @param {number} steps */
const cyclePlayers = (steps) => () => {
  const count = stage.players.length;
  selected = (Math.max(selected, steps > 0 ? -1 : 0) + steps + count) % count;
};

/** @param {string} layer */
const toggleLayer = (layer) => () => {
  const isHidden = byId("stage").classList.toggle(`no-${layer}`);
  set(byId(`show-${layer}`), { "aria-pressed": !isHidden });
};

/** @param {number} factor */
const zoomBy = (factor) => () => {
  camera.zoomBy(factor);
  if (reel.length === 0) return;
  const still = reel.at(playback.position);
  camera.lookAt(still.players[selected] ?? still.ball);
};

bind({
  play: { keys: [" ", "k"], run: () => playback.toggle() },
  back: { keys: ["ArrowLeft", ","], run: step(-1) },
  forward: { keys: ["ArrowRight", "."], run: step(1) },
  rewind: { keys: ["Shift+ArrowLeft"], run: step(-50) },
  skip: { keys: ["Shift+ArrowRight"], run: step(50) },
  start: { keys: ["Home"], run: () => playback.pauseAt(0) },
  end: { keys: ["End"], run: () => playback.pauseAt(playback.last) },
  live: { keys: ["l"], run: () => Object.assign(playback, { state: "live" }) },
  slower: { keys: ["ArrowDown"], run: () => playback.changeSpeed(-1) },
  faster: { keys: ["ArrowUp"], run: () => playback.changeSpeed(1) },
  previous: {
    keys: ["p"],
    run: () => skipTo(timeline.marks.findLast((mark) => mark.frame < playback.frame)),
  },
  next: {
    keys: ["n"],
    run: () => skipTo(timeline.marks.find((mark) => mark.frame > playback.frame)),
  },
  "zoom-in": { keys: ["+", "="], run: zoomBy(1.5) },
  "zoom-out": { keys: ["-"], run: zoomBy(1 / 1.5) },
  whole: { keys: ["0"], run: zoomBy(0) },
  track: {
    keys: ["f"],
    run: () => {
      isTracking = !isTracking;
      if (isTracking && camera.zoom === 1) camera.zoomBy(2);
    },
  },
  "previous-player": { keys: ["["], run: cyclePlayers(-1) },
  "next-player": { keys: ["]"], run: cyclePlayers(1) },
  deselect: { keys: ["Escape"], run: () => select(-1) },
  "show-sight": { keys: ["v"], run: toggleLayer("sight") },
  "show-clouds": { keys: ["b"], run: toggleLayer("clouds") },
  "show-candidates": { keys: ["c"], run: toggleLayer("candidates") },
  help: { keys: ["?"], run: () => byId("keys").toggleAttribute("hidden") },
  "copy-link": {
    keys: [],
    run: () => {
      updateLink();
      navigator.clipboard.writeText(location.href).catch(notify);
    },
  },
});

/** @param {number} player */
function select(player) {
  selected = player;
}

stage.svg.addEventListener("click", (event) => camera.hasPanned || select(stage.playerHit(event)));
const cycleField = find("#cycle", HTMLInputElement);
cycleField.addEventListener("change", () => {
  const cycle = Number.parseInt(cycleField.value, 10);
  if (cycle >= 0) playback.pauseAt(reel.find(cycle, 0));
  cycleField.blur();
  drawn = "";
});
addEventListener("hashchange", () => {
  pendingLink = readLink();
  followLink();
});

if (!pendingLink && summary.source !== "log") {
  playback.state = summary.source === "server" ? "live" : "playing";
}
animate(performance.now());
load().catch(notify);
