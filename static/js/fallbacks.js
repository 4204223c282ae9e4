// What Safari lacks before 15.4, as far as this site uses it. Other browsers skip all of it.
function supply(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

supply(Array.prototype, "at", function (index) {
  return this[index < 0 ? this.length + index : index];
});
supply(Array.prototype, "findLast", function (test) {
  return this.filter(test).pop();
});

if (!CSS.supports("height", "1dvh")) {
  const setHeight = () => document.documentElement.style.setProperty("--screen-height", `${document.documentElement.clientHeight}px`);
  addEventListener("resize", setHeight);
  setHeight();
}

function imitateDialog(dialog) {
  const backdrop = Object.assign(document.createElement("div"), { className: "backdrop" });
  let opener = null;
  dialog.classList.add("imitated");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", true);
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });
  dialog.showModal = () => {
    opener = document.activeElement;
    dialog.before(backdrop);
    dialog.toggleAttribute("open", true);
    (dialog.querySelector("[autofocus]") ?? dialog.querySelector("button")).focus();
  };
  dialog.close = () => {
    if (!dialog.open) return;
    backdrop.remove();
    dialog.toggleAttribute("open", false);
    opener?.focus();
  };
  // On the window, so that the game's keys have already seen the dialog open, and left Escape alone.
  addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
}

for (const dialog of document.querySelectorAll("dialog")) if (!dialog.showModal) imitateDialog(dialog);
