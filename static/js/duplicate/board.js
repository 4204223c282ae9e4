// The board and the rack of a room, for a page on which nobody plays them.
import { describeTile } from "../chevalet/narration.js";
import { tileElement } from "../chevalet/render.js";
import { letterAt } from "../chevalet/squares.js";
import { byId } from "../chevalet/state.js";
import { setBoard } from "../chevalet/table.js";

// With the last top marked.
export function showBoard({ rows, top }) {
  setBoard(rows, Object.fromEntries((top?.squares ?? []).map((square) => [square, letterAt(rows, square)])), "last-play");
}

export function showRack(tiles) {
  byId("rack").replaceChildren(...[...tiles].map((letter) => tileElement("span", { letter })));
  byId("rack").setAttribute("aria-label", [...tiles].map(describeTile).join(" ; "));
}
