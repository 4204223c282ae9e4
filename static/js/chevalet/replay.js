// Steps through a finished game, by hiding the tiles and the turns that came later.
import { setText } from "../countdown.js";
import { speak } from "../dialogs.js";
import { byId, state } from "./state.js";

function showAfter(count) {
  const turns = [...byId("turns").children];
  const scores = [0, 0];
  for (const [index, turn] of turns.entries()) {
    const isPlayed = index < count;
    turn.hidden = !isPlayed;
    if (isPlayed) scores[turn.dataset.by] += Number(turn.dataset.score ?? 0);
    for (const square of turn.dataset.squares?.split(" ") ?? []) {
      byId(square).classList.toggle("later", !isPlayed);
      byId(square).classList.toggle("last-play", index === count - 1);
    }
  }
  // The deduction comes with the last turn.
  for (const [seat, score] of (count === turns.length ? state.view.scores : scores).entries()) {
    setText(document.querySelector(`[data-seat="${seat}"] .score`), `${score}`);
  }
  speak(turns[count - 1]?.innerText ?? "");
}

function onControl({ target }) {
  const slider = byId("moment");
  if (!target.closest(".replay")) return;
  slider.stepUp(Number(target.closest("[data-step]")?.dataset.step ?? 0));
  showAfter(slider.valueAsNumber);
}

for (const type of ["click", "input"]) byId("outcome").addEventListener(type, onControl);
