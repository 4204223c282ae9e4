// While nobody lays tiles on a board, a tap on one explains the words that it belongs to.
import { openEntries } from "./entry.js";
import { STEPS, step } from "./squares.js";
import { byId, isPlaying, state } from "./state.js";

// As the eye sees it, since a replay hides the later tiles.
const letterOn = (square) => square && byId(square).querySelector(":not(.later) > .tile")?.textContent[0];

function wordThrough(square, direction) {
  let word = letterOn(square);
  for (let far = -1; letterOn(step(square, direction, far)); far--) word = letterOn(step(square, direction, far)) + word;
  for (let far = 1; letterOn(step(square, direction, far)); far++) word += letterOn(step(square, direction, far));
  return word;
}

byId("board").addEventListener("click", (event) => {
  const square = event.target.closest(".square")?.id;
  if (!letterOn(square) || (state.view && isPlaying())) return;
  const words = Object.keys(STEPS).map((direction) => wordThrough(square, direction)).filter((word) => word.length > 1);
  const longestFirst = [...new Set(words)].sort((one, other) => other.length - one.length);
  openEntries(longestFirst.map((word) => byId("entry-dialog").dataset.address.replace("*", word)), event);
});
