// The options apply at once; their form saves itself behind.
import { choose } from "../dialogs.js";

const dialog = document.getElementById("options");
const fields = dialog.querySelector("form").elements;

export const wantsAutoPlay = () => fields.auto_play.checked;

document.getElementById("open-options").addEventListener("click", () => choose(dialog));
dialog.addEventListener("change", () => {
  for (const name of ["large_print", "four_colours", "ace_as_one"]) {
    document.body.classList.toggle(name.replaceAll("_", "-"), fields[name].checked);
  }
});
