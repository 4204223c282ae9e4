// How a game page speaks to its player.
import { sound } from "./sound.js";

export function notify(text = "", { refused = false, action = null } = {}) {
  const notice = document.getElementById("notice");
  notice.replaceChildren(...[text, action].filter(Boolean));
  notice.classList.toggle("refused", refused);
}

export function refuse(text, action = null) {
  notify(text, { refused: true, action });
  sound("refusal");
}

// For a screen reader alone: what the eye sees happen.
export function speak(text) {
  const spoken = document.getElementById("spoken");
  // A new element each time, so that the same words are read again.
  spoken.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

// Calls back with the value of the button pressed. That happens at once, so that a key typed
// straight after finds its effect; a dialog's own `close` event comes a frame later.
export function choose(dialog, onChoice) {
  if (dialog.open) return;
  dialog.onclick = ({ target }) => {
    const button = target.closest("button[value]");
    if (!button) return;
    dialog.close();
    if (button.value) onChoice(button.value);
  };
  dialog.showModal();
}

export function ask(question, yes, onYes) {
  const dialog = document.getElementById("question");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("[value=yes]").textContent = yes;
  choose(dialog, onYes);
}

// A question asked about one turn must not be answered on another.
export const withdrawQuestion = () => document.getElementById("question").close();
