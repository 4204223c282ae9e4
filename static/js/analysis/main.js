// Ties the analysis page together: stepping through a game, its answers, and trying a turn again.
import { notify, speak } from "../dialogs.js";
import "../long-notices.js";
import { remember } from "../memory.js";
import { giveClue } from "../chevalet/clues.js";
import { followedBy, listenToControls } from "../chevalet/controls.js";
import { recall } from "../chevalet/laying.js";
import { describeRack } from "../chevalet/narration.js";
import { draw } from "../chevalet/render.js";
import { byId, draft, isPlaying } from "../chevalet/state.js";
import { dimSpentTiles, setBoard, setRack } from "../chevalet/table.js";
import { drawNotebook } from "./notebook.js";
import { submitTry } from "./trying.js";
import { game, playsOn, setTrying, sheetOn, tilesOf, turnOn, visit } from "./visit.js";

// The tiles that the board shows on top of the turn's position.
let previewed = {};

function redraw() {
  draw();
  dimSpentTiles(previewed);
  drawNotebook();
}

const drawn = followedBy(redraw);

function preview(shown, tiles = turnOn() ? tilesOf(playsOn()[shown]) : {}) {
  [visit.shown, previewed] = [shown, tiles];
  setTrying(false);
  setRack(turnOn()?.rack ?? "");
  setBoard(turnOn()?.rows ?? game.rows, tiles, shown === 0 ? "last-play" : "suggested");
  notify();
}

function open(number) {
  visit.number = number;
  preview(0);
  history.replaceState(null, "", number ? `?turn=${number}` : location.pathname);
  byId("notebook").scrollTop = 0;
}

function goTo(number) {
  const hadFocus = byId("sheets").contains(document.activeElement);
  open(number);
  drawNotebook();
  // The button that led here has just been hidden.
  if (hadFocus) byId("notebook").focus();
  speak([...sheetOn().querySelectorAll("[data-told]")].map((part) => part.textContent).join(" "));
}

// The summary stands before the first turn and after the last.
const step = (distance) => goTo((visit.number + distance + game.turns.length + 1) % (game.turns.length + 1));

function reveal() {
  visit.revealed.add(visit.number);
  preview(1);
  drawNotebook();
  playsOn()[1].focus();
}

function beginTry() {
  preview(null, {});
  setTrying(true);
  notify(gettext("À vous : choisissez une case, puis vos lettres."));
  speak(describeRack());
  byId("board").focus({ preventScroll: true });
}

function endTry() {
  preview(0);
  drawNotebook();
  byId("try").focus();
}

function keepBestTry({ message }) {
  const { letters } = draft;
  const entries = (tiles) => Object.entries(tiles).sort().join();
  const listed = playsOn().findIndex((each) => entries(tilesOf(each)) === entries(letters));
  visit.revealed.add(visit.number);
  preview(listed, letters);
  notify(message);
}

const play = () => submitTry(sheetOn(), drawn(keepBestTry));

function clue() {
  const { tiles, word, coordinates, score } = playsOn()[1].dataset;
  giveClue(visit.number, { command: `lay ${tiles.trim()}`, word, coordinates, score: Number(score) });
  byId("board").focus({ preventScroll: true });
}

listenToControls(redraw, {
  buttons: {
    previous: () => step(-1),
    next: () => step(1),
    summary: () => goTo(0),
    try: beginTry,
    "end-try": endTry,
    clue,
    reveal,
    play,
  },
  keys: {
    play,
    escape: () => (draft.laid.length ? recall() : endTry()),
    readAloud: () => speak(describeRack()),
  },
});

byId("game").addEventListener("click", ({ target }) => {
  const [link, listed] = [target.closest("[data-turn]"), target.closest(".play")];
  if (link) drawn(goTo)(Number(link.dataset.turn));
  else if (listed) drawn(preview)(playsOn().indexOf(listed));
});

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
document.addEventListener("keydown", (event) => {
  const isTaken = isPlaying() || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]");
  if (isTaken || !(event.key in STEPS)) return;
  event.preventDefault();
  drawn(step)(STEPS[event.key]);
});

byId("reveals-all").checked = visit.revealsAll;
byId("reveals-all").addEventListener("change", ({ target }) => {
  remember("reveals-all", (visit.revealsAll = target.checked));
  redraw();
});

// The analysis has come, and new sheets with it. A try goes on undisturbed.
// htmx's own event would be lost: it fires on the sheet that asked, which is gone by then.
new MutationObserver(drawNotebook).observe(byId("sheets"), { childList: true });

const asked = Number(new URLSearchParams(location.search).get("turn"));
drawn(open)(game.turns[asked - 1] ? asked : 0);
