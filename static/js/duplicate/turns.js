// Stepping through a game's turns on the board: each top, and what one player laid instead.
import { setText } from "../countdown.js";
import "../measure.js";
import "../chevalet/board-words.js";
import { tilesOf } from "../chevalet/draft.js";
import { byId } from "../chevalet/state.js";
import { setBoard } from "../chevalet/table.js";
import { showRack } from "./board.js";

const steps = JSON.parse(byId("steps").textContent);
const rows = [...byId("turns").tBodies[0].rows];
const other = byId("other-play");
let [shown, showsTop] = [0, true];

function show(index, isTop = true) {
  [shown, showsTop] = [Math.max(0, Math.min(steps.length - 1, index)), isTop];
  const step = steps[shown];
  setBoard(step.rows, showsTop ? step.top : tilesOf(step.command), showsTop ? "last-play" : "suggested");
  showRack(step.rack);
  const play = rows[shown].querySelector(showsTop ? "[data-top]" : "[data-played]").textContent;
  const caption = showsTop ? gettext("Tour %(number)s, le top : %(play)s") : gettext("Tour %(number)s, le coup joué : %(play)s");
  setText(byId("caption"), interpolate(caption, { number: shown + 1, play }, true));
  for (const row of rows) row.classList.toggle("mine", row === rows[shown]);
  byId("previous").setAttribute("aria-disabled", shown === 0);
  byId("next").setAttribute("aria-disabled", shown === steps.length - 1);
  if (!other) return;
  setText(other, showsTop ? gettext("Coup joué") : gettext("Le top"));
  other.disabled = !step.command;
}

byId("previous").addEventListener("click", () => show(shown - 1));
byId("next").addEventListener("click", () => show(shown + 1));
other?.addEventListener("click", () => show(shown, !showsTop));
for (const [index, row] of rows.entries()) {
  row.addEventListener("click", ({ target }) => {
    show(index, !(steps[index].command && target.closest("[data-played]")));
    byId("board").scrollIntoView({ block: "nearest" });
  });
}

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
document.addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (key in STEPS && !(altKey || ctrlKey || metaKey || document.querySelector("dialog[open]"))) show(shown + STEPS[key]);
});

// Paper gets the whole game.
let beforePrinting = 0;
addEventListener("beforeprint", () => {
  beforePrinting = shown;
  show(steps.length - 1);
});
addEventListener("afterprint", () => show(beforePrinting));
show(0);
