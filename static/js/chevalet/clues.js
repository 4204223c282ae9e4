// A play told by degrees: its square, its length, then the word itself.
import { notify } from "../dialogs.js";
import { points } from "./narration.js";
import { draft, state } from "./state.js";

// A double tap must not give two away.
const PAUSE_MS = 500;
let last = {};

// Asking again about the same `subject` tells more. Returns whether the word has been laid.
export function giveClue(subject, { command, word, coordinates, score }) {
  if (subject !== last.subject) last = { subject, degree: 0, at: -Infinity };
  if (performance.now() - last.at > PAUSE_MS) last = { subject, degree: last.degree + 1, at: performance.now() };
  if (last.degree > 2) {
    draft.layCommand(command);
    notify(interpolate(gettext("Suggestion : %s en %s, %s."), [word, coordinates, points(score)]));
    return true;
  }
  const [square, isAcross] = [coordinates.replace(/(\d+)(\D)/, "$2$1"), /^\D/.test(coordinates)];
  draft.recall();
  if (state.usesCursor) Object.assign(draft, { cursor: square, direction: isAcross ? "across" : "down" });
  const place = isAcross ? gettext("Le mot part de %s, vers la droite.") : gettext("Le mot part de %s, vers le bas.");
  const length = last.degree > 1 ? interpolate(gettext("Il a %s lettres."), [word.length]) : "";
  notify(`${interpolate(place, [square])} ${length}`.trim());
  return false;
}
