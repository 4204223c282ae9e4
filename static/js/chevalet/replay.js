// Steps through a finished game, by hiding the tiles and the turns that came later.
import { setText } from "../countdown.js";
import { notify } from "../dialogs.js";
import { asScore } from "./narration.js";
import { markLastPlay } from "./render.js";
import { byId, state } from "./state.js";

const slider = byId("moment");
const isReplaying = () => byId("game").classList.contains("replaying");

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
    setText(document.querySelector(`[data-seat="${seat}"] .score`), asScore(score));
  }
  return turns[count - 1];
}

function goTo(count) {
  slider.value = count;
  const turn = showAfter(slider.valueAsNumber)?.textContent.trim().replace(/\s+/g, " ");
  notify(turn ? interpolate(gettext("Coup %s : %s"), [slider.value, turn]) : gettext("Avant le premier coup."));
}

// The server draws the end of the game again whenever anything changes, even a phrase.
export function drawReplay() {
  if (isReplaying()) showAfter(slider.valueAsNumber);
}

byId("outcome").addEventListener("click", ({ target }) => {
  if (!target.closest("[data-replay]")) return;
  byId("game").classList.add("replaying");
  slider.max = state.view.number;
  goTo(slider.max);
  byId("back").focus();
});
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
byId("back").addEventListener("click", () => goTo(slider.valueAsNumber - 1));
byId("forward").addEventListener("click", () => goTo(slider.valueAsNumber + 1));
byId("end-replay").addEventListener("click", () => {
  showAfter(state.view.number);
  markLastPlay();
  notify();
  byId("game").classList.remove("replaying");
  byId("outcome").querySelector("[data-replay]").focus();
});
