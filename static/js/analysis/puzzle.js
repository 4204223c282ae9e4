// One missed move, to find at last.
import { notify, speak } from "../dialogs.js";
import { DOUBLE_TAP_MS } from "../drag.js";
import "../long-notices.js";
import { giveClue } from "../chevalet/clues.js";
import { followedBy, listenToControls } from "../chevalet/controls.js";
import { recall } from "../chevalet/laying.js";
import { describeRack } from "../chevalet/narration.js";
import { draw } from "../chevalet/render.js";
import { byId, draft, state } from "../chevalet/state.js";
import { dimSpentTiles, setBoard, setRack } from "../chevalet/table.js";
import { submitTry } from "./trying.js";

const { rows, rack, best } = JSON.parse(byId("view").textContent);
let wasTold = false;
let found = {};

function redraw() {
  draw();
  dimSpentTiles(found);
}

const drawn = followedBy(redraw);

function finish({ message, word }) {
  found = draft.letters;
  state.view.status = "finished";
  setRack(rack);
  setBoard(rows, found, "suggested");
  if (wasTold) notify(gettext("C’était bien ce coup. Il reste dans votre liste, pour une autre fois."));
  else notify(message);
  for (const id of ["clue", "play"]) byId(id).hidden = true;
  Object.assign(byId("meaning"), { hidden: false, href: byId("meaning").dataset.entry.replace("*", word) });
  byId("next-puzzle").classList.add("main");
  byId("next-puzzle").focus();
}

function clue() {
  wasTold = giveClue("puzzle", best);
  byId("board").focus({ preventScroll: true });
}

const play = () => submitTry(byId("puzzle"), drawn(finish), wasTold ? { was_told: 1 } : {});

listenToControls(redraw, { buttons: { clue, play }, keys: { play, escape: recall, readAloud: () => speak(describeRack()) } });

// The second tap of a double one lands on the next puzzle's page, whose time began with the first.
byId("next-puzzle").addEventListener("click", (event) => {
  if (event.detail > 0 && event.timeStamp < DOUBLE_TAP_MS) event.preventDefault();
});

// Imitates a game in progress, so that its controls work.
state.view = { seat: 0, to_move: 0, status: "playing" };
setRack(rack);
setBoard(rows);
redraw();
notify(byId("goal").textContent);
