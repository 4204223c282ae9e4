// Sets the board and the rack as they were on a turn.
import { JOKER } from "./draft.js";
import { elementOf, tileElement } from "./render.js";
import { columnOf, letterAt, rowOf } from "./squares.js";
import { byId, draft, state } from "./state.js";

const asTile = (letter) => (letter === letter.toUpperCase() ? { letter } : { letter: JOKER, standsFor: letter.toUpperCase() });

// `laid` lies on top of `rows`, and its squares get the class `look`.
export function setBoard(rows, laid = {}, look = null) {
  const grid = rows.map((row) => [...row]);
  for (const [square, letter] of Object.entries(laid)) grid[rowOf(square)][columnOf(square)] = letter;
  draft.rows = grid.map((row) => row.join(""));
  for (const square of byId("board").querySelectorAll(".square")) {
    const letter = letterAt(draft.rows, square.id);
    square.replaceChildren(...(letter ? [tileElement("span", asTile(letter))] : []));
    for (const each of ["last-play", "suggested"]) square.classList.toggle(each, each === look && square.id in laid);
  }
}

export function setRack(rack) {
  Object.assign(draft, { tiles: [...rack].map((letter) => ({ letter })), cursor: null, direction: "across" });
  state.held = null;
}

// So that what a play keeps stands out on the rack.
export function dimSpentTiles(laid) {
  const spent = Object.values(laid).map((letter) => asTile(letter).letter);
  for (const tile of draft.tiles) {
    const index = spent.indexOf(tile.letter);
    if (index >= 0) spent.splice(index, 1);
    elementOf(tile).classList.toggle("spent", index >= 0);
  }
}
