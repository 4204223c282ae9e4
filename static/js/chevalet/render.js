// Draws the draft over what the server has drawn.
import { setText } from "../countdown.js";
import { JOKER } from "./draft.js";
import { describeSquare, describeTile } from "./narration.js";
import { scoreOf } from "./scoring.js";
import { byId, draft, rules, state } from "./state.js";

const board = byId("board");
const rack = byId("rack");
// A tile keeps its button, so that neither a press nor the focus is lost to a redraw.
const buttons = new WeakMap();

export function tileElement(tag, tile) {
  const element = document.createElement(tag);
  const isJoker = tile.letter === JOKER;
  element.className = isJoker ? "tile joker" : "tile";
  element.translate = false;
  element.append(isJoker ? (tile.standsFor ?? "") : tile.letter);
  element.appendChild(document.createElement("sub")).append(rules.values[tile.letter]);
  element.dataset.letter = tile.letter;
  return element;
}

export const tileAt = (element) =>
  element.closest(".pending")
    ? draft.tileOn(element.closest(".square")?.id)
    : draft.tiles.find((tile) => !tile.square && buttons.get(tile)?.contains(element));

export const elementOf = (tile) => (tile.square ? byId(tile.square).querySelector(".pending") : buttons.get(tile));

export function draw() {
  drawBoard();
  drawRack();
  drawTools();
}

function drawBoard() {
  const { letters } = draft;
  for (const old of board.querySelectorAll(".pending")) {
    if (old.dataset.laid !== letters[old.parentElement.id]) old.remove();
  }
  for (const tile of draft.laid.filter((each) => !elementOf(each))) {
    const element = byId(tile.square).appendChild(tileElement("span", tile));
    element.classList.add("pending");
    element.dataset.laid = letters[tile.square];
  }
  for (const square of board.querySelectorAll(".square")) {
    const label = describeSquare(square);
    if (square.getAttribute("aria-label") !== label) square.setAttribute("aria-label", label);
  }
  board.querySelector("[data-cursor]")?.removeAttribute("data-cursor");
  if (draft.cursor) {
    byId(draft.cursor).dataset.cursor = draft.direction;
    board.setAttribute("aria-activedescendant", draft.cursor);
  } else {
    board.removeAttribute("aria-activedescendant");
  }
}

function drawRack() {
  const wanted = draft.tiles.map(rackButton);
  if (wanted.length === rack.children.length && wanted.every((button, i) => rack.children[i] === button)) return;
  const focused = document.activeElement;
  rack.replaceChildren(...wanted);
  if (wanted.includes(focused)) focused.focus();
}

function rackButton(tile) {
  if (!buttons.has(tile)) buttons.set(tile, tileElement("button", { letter: tile.letter }));
  const button = buttons.get(tile);
  button.classList.toggle("away", Boolean(tile.square));
  button.classList.toggle("held", tile === state.held);
  button.classList.toggle("marked", Boolean(tile.marked));
  button.setAttribute("aria-label", describeTile(tile.letter));
  button.setAttribute("aria-pressed", Boolean(tile === state.held || tile.marked));
  return button;
}

function drawTools() {
  const score = scoreOf(draft.rows, draft.letters, rules);
  setText(byId("pending-score"), score === null ? "" : `+${score}`);
  byId("cursor-switch").setAttribute("aria-pressed", state.usesCursor);
}

export function markLastPlay() {
  for (const square of board.querySelectorAll(".last-play")) square.classList.remove("last-play");
  const lastPlay = [...document.querySelectorAll("#turns [data-squares]")].at(-1);
  for (const square of lastPlay?.dataset.squares.split(" ") ?? []) byId(square).classList.add("last-play");
}
