// A second go at a turn: the server judges it, as it judged the first.
import { notify, refuse } from "../dialogs.js";
import { sound } from "../sound.js";
import { inReadingOrder } from "../chevalet/squares.js";
import { byId, draft, isPlaying, state } from "../chevalet/state.js";
import { proposalButton } from "../chevalet/words.js";
import { playsOn, sheetOn, tilesOf, visit } from "./visit.js";

async function verdictOn(command) {
  const body = new FormData(byId("post"));
  body.append("command", command);
  try {
    const response = await fetch(sheetOn().dataset.judge, { method: "POST", body, redirect: "error" });
    return await response.json();
  } catch {
    return { message: gettext("Le site n’a pas répondu. Réessayez dans un instant."), is_refused: true };
  }
}

export async function submitTry(onBest) {
  const [{ number }, { command }] = [visit, draft];
  const { message, words, is_refused: isRefused, is_best: isBest } = await verdictOn(command);
  // The player may have moved on meanwhile.
  if (!isPlaying() || visit.number !== number || draft.command !== command) return;
  if (isRefused) return refuse(message, words && proposalButton(words));
  if (isBest) onBest();
  notify(message);
  sound(isBest ? "win" : "paper");
}

// Where the best word goes and how many tiles it takes, but none of its letters.
export function giveClue() {
  const best = playsOn()[1];
  const [squares, { direction }] = [Object.keys(tilesOf(best)).sort(inReadingOrder), best.dataset];
  const count = squares.length;
  draft.recall();
  if (state.usesCursor) Object.assign(draft, { cursor: squares[0], direction });
  const clue = direction === "across"
    ? ngettext("Posez %(count)s lettre en %(square)s, vers la droite.", "Posez %(count)s lettres à partir de %(square)s, vers la droite.", count)
    : ngettext("Posez %(count)s lettre en %(square)s, vers le bas.", "Posez %(count)s lettres à partir de %(square)s, vers le bas.", count);
  notify(interpolate(clue, { count, square: squares[0] }, true));
  byId("board").focus({ preventScroll: true });
}
