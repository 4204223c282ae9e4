// The button beside a password shows what was typed.
for (const button of document.querySelectorAll(".reveal")) {
  const input = document.getElementById(button.getAttribute("aria-controls"));
  const show = (isShown) => {
    input.type = isShown ? "text" : "password";
    button.textContent = isShown ? button.dataset.hide : button.dataset.show;
  };
  // Shown, it is plain text to a tablet's keyboard, which would capitalise and correct it.
  input.autocapitalize = "none";
  input.spellcheck = false;
  input.setAttribute("autocorrect", "off");
  button.addEventListener("click", () => show(input.type === "password"));
  // Or the browser would keep it among the texts that it suggests.
  input.form.addEventListener("submit", () => show(false));
}
