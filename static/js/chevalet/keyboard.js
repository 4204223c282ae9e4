// Turns keys into what the player means.
const ARROWS = {
  ArrowLeft: ["across", -1],
  ArrowRight: ["across", 1],
  ArrowUp: ["down", -1],
  ArrowDown: ["down", 1],
};

// "é" gives "E" and "œ" gives "OE"; a dead key, or any other, gives nothing.
export function lettersOf(key) {
  if ([...key].length !== 1) return "";
  const letters = key.toUpperCase().replace("Œ", "OE").replace("Æ", "AE").normalize("NFD");
  return letters.replace(/[^A-Z]/g, "");
}

export function listenToKeys(actions) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !actions.isListening()) return;
    const letters = lettersOf(event.key);
    const dialog = document.querySelector("dialog[open]");
    if (dialog) {
      if (dialog.id === "joker-picker" && letters.length === 1) dialog.close(letters);
      return;
    }
    const isOnControl = event.target.closest("button, a, input, summary") !== null;
    if (letters) [...letters].forEach(actions.type);
    else if (event.key in ARROWS) actions.moveCursor(...ARROWS[event.key]);
    else if (event.key === "Backspace") actions.takeBack();
    else if (event.key === "Escape") actions.recall();
    else if (event.key === "Enter" && !isOnControl) actions.play();
    else if (event.key === " " && !isOnControl) actions.turnCursor();
    else return;
    event.preventDefault();
  });
}
