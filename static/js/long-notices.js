// A notice has a fixed room, so that it never covers the board or moves it. What does not fit there
// is read in a dialog.
import { choose } from "./dialogs.js";

const [room, more, dialog] = ["notice-room", "read-on", "whole-notice"].map((id) => document.getElementById(id));

function fit() {
  // Without the button, the text has more room.
  more.hidden = true;
  room.classList.remove("cut-short");
  more.hidden = room.scrollHeight <= room.clientHeight + 2;
  room.classList.toggle("cut-short", !more.hidden);
}

function openWhole() {
  const notices = [...room.children].map((notice) => notice.cloneNode(true));
  const action = room.querySelector("button");
  for (const notice of notices) notice.querySelector("button")?.remove();
  const paragraphs = notices.map(({ textContent }) => Object.assign(document.createElement("p"), { textContent }));
  dialog.querySelector("div").replaceChildren(...paragraphs);
  Object.assign(dialog.querySelector("[value=act]"), { hidden: !action, textContent: action?.textContent });
  choose(dialog, () => action.click());
}

new MutationObserver(fit).observe(room, { childList: true, characterData: true, subtree: true });
addEventListener("resize", fit);
document.fonts.ready.then(fit);
more.addEventListener("click", openWhole);
