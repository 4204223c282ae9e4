// Turns keys into what the player means.
import { JOKER } from "./draft.js";

const ARROWS = {
  ArrowLeft: ["across", -1],
  ArrowRight: ["across", 1],
  ArrowUp: ["down", -1],
  ArrowDown: ["down", 1],
};
const SHORTCUTS = { 1: "shuffle", 2: "pass", 3: "exchange", 4: "readAloud", Backspace: "takeBack", Escape: "escape" };
// A focused button or link keeps these for itself.
const ACTIVATING = { Enter: "play", " ": "turnCursor" };

// "é" gives "E" and "œ" gives "OE"; a dead key, or any other, gives nothing.
function lettersOf(key) {
  if ([...key].length !== 1) return "";
  const letters = key.toUpperCase().replace("Œ", "OE").replace("Æ", "AE").normalize("NFD");
  return letters.replace(/[^A-Z]/g, "");
}

// AZERTY's digits need Shift, so their keys count without it too. But "é" is a letter, and comes first.
const digitOf = ({ code, shiftKey }) => (shiftKey ? undefined : code.match(/^Digit(\d)$/)?.[1]);

// AltGr and a Mac's Option key type some letters, such as "œ". Windows reports AltGr as Ctrl and Alt.
function isForTheBrowser(event) {
  const { key, ctrlKey, altKey, metaKey } = event;
  if (event.getModifierState("AltGraph") || (altKey && !ctrlKey)) return metaKey || !/^[œæùç]$/i.test(key);
  return ctrlKey || altKey || metaKey;
}

function actionFor(event, actions) {
  const { key, target, shiftKey } = event;
  const letters = key === JOKER ? key : lettersOf(key);
  const dialog = document.querySelector("dialog[open]");
  if (dialog) {
    const choice = dialog.id === "joker-picker" && letters && dialog.querySelector(`[value="${letters}"]`);
    return choice && (() => choice.click());
  }
  if (letters) return () => [...letters].forEach((letter) => actions.type(letter));
  if (key in ARROWS) {
    if (target.closest(".scroll")) return null;
    const [direction, distance] = ARROWS[key];
    if (target.matches("#rack .tile") && shiftKey) return () => actions.nudge(target, distance);
    return () => actions.moveCursor(direction, distance);
  }
  return actions[SHORTCUTS[key] ?? SHORTCUTS[digitOf(event)] ?? (!target.closest("button, a, summary") && ACTIVATING[key])];
}

export function listenToKeys(actions, isListening) {
  document.addEventListener("keydown", (event) => {
    if (isForTheBrowser(event) || event.isComposing || !isListening()) return;
    const action = actionFor(event, actions);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
