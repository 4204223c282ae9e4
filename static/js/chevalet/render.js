// Draws the draft over what the server has drawn.
import { JOKER } from "./draft.js";

const board = document.getElementById("board");
const rack = document.getElementById("rack");

function tileElement(tag, tile, values) {
  const element = document.createElement(tag);
  const isJoker = tile.letter === JOKER;
  element.className = isJoker ? "tile joker" : "tile";
  element.append(isJoker ? (tile.standsFor ?? "") : tile.letter);
  element.appendChild(document.createElement("sub")).append(values[tile.letter]);
  element.dataset.letter = tile.letter;
  return element;
}

export function drawBoard(draft, values) {
  for (const old of board.querySelectorAll(".pending")) old.remove();
  for (const tile of draft.laid) {
    document.getElementById(tile.square).appendChild(tileElement("span", tile, values)).classList.add("pending");
  }
  board.querySelector("[data-cursor]")?.removeAttribute("data-cursor");
  if (draft.cursor) document.getElementById(draft.cursor).dataset.cursor = draft.direction;
}

export function drawRack(draft, values, held) {
  const focused = [...rack.children].indexOf(document.activeElement);
  rack.replaceChildren(
    ...draft.tiles.map((tile) => {
      if (tile.square) return Object.assign(document.createElement("span"), { className: "gap" });
      const button = tileElement("button", tile, values);
      button.classList.toggle("held", tile === held);
      button.classList.toggle("marked", Boolean(tile.marked));
      button.setAttribute("aria-label", tile.letter === JOKER ? gettext("joker") : tile.letter);
      button.setAttribute("aria-pressed", Boolean(tile === held || tile.marked));
      return button;
    }),
  );
  rack.children[focused]?.focus();
}

export function markLastPlay(move) {
  for (const square of board.querySelectorAll(".last-play")) square.classList.remove("last-play");
  for (const square of move?.squares ?? []) document.getElementById(square).classList.add("last-play");
}
