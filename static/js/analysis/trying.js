// A second go at a turn: the server judges it, as it judged the first.
import { notify, refuse } from "../dialogs.js";
import { sound } from "../sound.js";
import { byId, draft, isPlaying } from "../chevalet/state.js";
import { proposalButton } from "../chevalet/words.js";

async function verdictOn(url, values) {
  const body = new FormData(byId("post"));
  for (const entry of Object.entries(values)) body.append(...entry);
  try {
    const response = await fetch(url, { method: "POST", body, redirect: "error" });
    return await response.json();
  } catch {
    return { message: gettext("Le site n’a pas répondu. Réessayez dans un instant."), is_refused: true };
  }
}

// `sheet` holds the address of its judge.
export async function submitTry(sheet, onBest, values = {}) {
  const { command } = draft;
  const verdict = await verdictOn(sheet.dataset.judge, { command, ...values });
  const { message, words, is_refused: isRefused, is_best: isBest } = verdict;
  // The player may have moved on meanwhile.
  if (!isPlaying() || byId(sheet.id).hidden || draft.command !== command) return;
  if (isRefused) return refuse(message, words && proposalButton(words));
  if (isBest) onBest(verdict);
  else notify(message);
  sound(isBest ? "win" : "paper");
}
