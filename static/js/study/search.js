// A tablet's keyboard hides ? and * on other pages, so each has a button.
const box = document.getElementById("q");

for (const button of document.querySelectorAll("[data-types]")) {
  // The box keeps its focus, and the keyboard stays up.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    const isTyping = document.activeElement === box;
    const [start, end] = isTyping ? [box.selectionStart, box.selectionEnd] : [box.value.length, box.value.length];
    box.setRangeText(button.dataset.types, start, end, "end");
    box.focus();
  });
}

document.getElementById("clear")?.addEventListener("click", () => {
  box.value = "";
  box.focus();
});
