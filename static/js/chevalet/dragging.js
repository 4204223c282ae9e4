// Dragging a tile: to the board, around it, back, or along the rack.
import { watchDrags } from "../drag.js";
import { sound } from "../sound.js";
import { layOn } from "./laying.js";
import { elementOf, tileAt, tileElement } from "./render.js";
import { SIZE, letterAt } from "./squares.js";
import { byId, draft, isPlaying, state } from "./state.js";

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

// By geometry, so that the lines between squares swallow no tile.
function squareUnder({ clientX: x, clientY: y }) {
  const [first, last] = ["A1", "O15"].map((name) => byId(name).getBoundingClientRect());
  const margin = first.width / 3;
  if (x < first.left - margin || x > last.right + margin || y < first.top - margin || y > last.bottom + margin) return null;
  const index = (at, from, to) => clamp(Math.floor((SIZE * (at - from)) / (to - from)), 0, SIZE - 1);
  const squares = byId("board").querySelectorAll(".square");
  return squares[SIZE * index(y, first.top, last.bottom) + index(x, first.left, last.right)].id;
}

function rackIndexUnder({ clientX: x, clientY: y }) {
  const box = byId("rack").getBoundingClientRect();
  if (y < box.top - box.height / 2 || y > box.bottom + box.height) return null;
  const passed = [...byId("rack").children].filter((button) => button.getBoundingClientRect().right < x);
  return Math.min(passed.length, draft.tiles.length - 1);
}

function dropOnBoard(tile, square) {
  if (letterAt(draft.rows, square) || state.isExchanging) return;
  const other = draft.tileOn(square);
  if (other && other !== tile) {
    if (tile.square) draft.lay(other, tile.square);
    else draft.lift(other);
  }
  if (!tile.square) return layOn(square, tile);
  draft.lay(tile, square);
  sound("tile");
}

function drop(tile, event) {
  const square = squareUnder(event);
  if (square) return dropOnBoard(tile, square);
  const index = rackIndexUnder(event);
  draft.lift(tile);
  if (index !== null) draft.moveInRack(tile, index);
  sound("tile");
}

export function allowDragging(redraw) {
  watchDrags(byId("game"), (target, press) => {
    const tile = isPlaying() && tileAt(target);
    if (!tile) return null;
    const [source, ghost] = [elementOf(tile), tileElement("span", tile)];
    let aimedAt = null;
    source.classList.add("lifted");
    ghost.classList.add("ghost", press.pointerType);
    document.body.append(ghost);
    return {
      move(event) {
        ghost.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
        const square = squareUnder(event);
        aimedAt?.classList.remove("aimed-at");
        aimedAt = square && !letterAt(draft.rows, square) ? byId(square) : null;
        aimedAt?.classList.add("aimed-at");
      },
      // The turn may have ended meanwhile, and the tile with it.
      drop: (event) => isPlaying() && draft.tiles.includes(tile) && drop(tile, event),
      end() {
        ghost.remove();
        source.classList.remove("lifted");
        aimedAt?.classList.remove("aimed-at");
        state.held = null;
        redraw();
      },
    };
  });
}
