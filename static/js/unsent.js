// Moves that have not reached the site are lost with their page. Most browsers can warn before it
// closes, but iOS never does, so the game also says what was lost when it is opened again.
import { recalled, remember } from "./memory.js";

// `atRisk()` returns the number of the last command that is held up, if any is.
// Returns a check to run once: given the move count, did the last visit close with moves unsent?
export function watchUnsent(code, atRisk) {
  const key = `unsent.${code}`;
  let left = recalled(key, 0);

  addEventListener("beforeunload", (event) => atRisk() && event.preventDefault());
  // iOS may drop a hidden page without another event.
  const note = () => remember(key, atRisk() || left || null);
  document.addEventListener("visibilitychange", note);
  addEventListener("pagehide", note);

  return (number) => {
    const isLost = number < left;
    left = 0;
    note();
    return isLost;
  };
}
