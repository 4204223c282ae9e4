// Hands the rack and the board to the mouse, the finger and the keyboard, in a game or in a try.
import { notify } from "../dialogs.js";
import { isSecondTap } from "../drag.js";
import "../measure.js";
import { allowDragging } from "./dragging.js";
import { listenToKeys } from "./keyboard.js";
import * as laying from "./laying.js";
import { tileAt } from "./render.js";
import { byId, isPlaying } from "./state.js";

// Every control changes the draft, and the page follows in the same frame.
export const followedBy = (redraw) => (action) => (...values) => {
  action(...values);
  redraw();
};

function showRecord(isOpen) {
  byId("game").classList.toggle("record-open", isOpen);
  byId("open-record").setAttribute("aria-expanded", isOpen);
}

export const recordButtons = {
  "open-record": () => showRecord(byId("open-record").getAttribute("aria-expanded") !== "true"),
  "close-record": () => showRecord(false),
};

// A page adds its own `buttons`, by id, and its own `keys`, by the names that keyboard.js gives them.
export function listenToControls(redraw, { buttons, keys }) {
  const drawn = followedBy(redraw);
  laying.redrawWith(redraw);
  const tools = { recall: laying.recall, shuffle: laying.shuffle, "cursor-switch": laying.switchCursor };
  for (const [id, action] of Object.entries({ ...tools, ...buttons })) {
    byId(id).addEventListener("click", (event) => {
      // After a click, Enter must play the word rather than press this button again.
      if (event.detail > 0) byId(id).blur();
      drawn(action)();
    });
  }

  byId("rack").addEventListener("click", ({ target, detail }) => {
    const tile = isPlaying() && tileAt(target);
    if (!tile) return;
    if (detail > 0) byId("rack").focus();
    drawn(laying.clickRackTile)(tile);
  });

  byId("board").addEventListener("click", ({ target }) => {
    const square = target.closest(".square");
    if (square && isPlaying()) drawn(laying.clickSquare)(square);
    else if (square?.title) notify(square.title);
  });

  ignoreDoubleTaps();
  allowDragging(redraw);

  const actions = { ...laying, nudge: (button, distance) => laying.nudge(tileAt(button), distance), ...keys };
  listenToKeys(Object.fromEntries(Object.entries(actions).map(([name, action]) => [name, drawn(action)])), isPlaying);
}

// A double tap is one tap, except where it turns the cursor or is meant to repeat: the second
// would hit whatever the first has put under the finger.
function ignoreDoubleTaps() {
  let lastTap = { timeStamp: -Infinity };
  byId("game").addEventListener("click", (event) => {
    const isAgain = event.detail > 0 && isSecondTap(lastTap, event);
    if (isAgain && !event.target.closest(".square[data-cursor]:empty, [data-repeats]")) {
      event.preventDefault();
      event.stopPropagation();
    } else lastTap = event;
  }, true);
}
