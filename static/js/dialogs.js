// How a game page speaks to its player.
export function notify(text = "", { refused = false } = {}) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  notice.classList.toggle("refused", refused);
}

export const refuse = (text) => notify(text, { refused: true });

// Resolves to the value of the button pressed, or to "" if the dialog is dismissed.
export function choose(dialog) {
  if (dialog.open) return Promise.resolve("");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

export async function ask(question, yes) {
  const dialog = document.getElementById("question");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("[value=yes]").textContent = yes;
  return (await choose(dialog)) === "yes";
}

export function dismissDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close("");
}
