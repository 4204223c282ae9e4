// Shows the part of the server's pages that the visit has reached, and hides the answers until asked.
import { setText } from "../countdown.js";
import { byId, isPlaying } from "../chevalet/state.js";
import { game, playsOn, sheetOn, turnOn, visit } from "./visit.js";

export function drawNotebook() {
  const [turn, sheet, isTrying] = [turnOn(), sheetOn(), isPlaying()];
  const answers = sheet.querySelector(".answers");
  const isRevealed = visit.revealsAll || visit.revealed.has(visit.number) || "found" in sheet.dataset;
  byId("game").dataset.mode = isTrying ? "try" : turn ? "turn" : "summary";
  for (const other of byId("sheets").children) other.hidden = other !== sheet;
  if (answers) answers.hidden = isTrying || !isRevealed;
  for (const [index, play] of playsOn().entries()) {
    play.setAttribute("aria-pressed", !isTrying && index === visit.shown);
    play.disabled = isTrying;
  }
  byId("try").hidden = "barren" in sheet.dataset;
  byId("reveal").hidden = !answers?.hidden;
  const entry = !isTrying && !answers?.hidden && playsOn()[visit.shown]?.dataset.entry;
  Object.assign(byId("meaning"), { hidden: !entry, href: entry || "" });
  byId("clue").hidden = !answers;
  byId("rack").inert = !isTrying;
  for (const column of byId("chart").querySelectorAll("[data-turn]")) {
    column.classList.toggle("current", Number(column.dataset.turn) === visit.number);
  }
  for (const [seat, score] of (turn?.points ?? game.scores).entries()) setText(byId(`score-${seat}`), `${score}`);
}
