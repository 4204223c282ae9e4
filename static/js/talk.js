// Free text at a table. What the opponent writes is also shown where the game's notices are.
import { notify } from "./dialogs.js";
import { sound } from "./sound.js";

const form = document.getElementById("write");
const lastHeard = () => [...document.querySelectorAll("#talk [data-heard]")].pop();
let heardUpTo = Number(lastHeard()?.dataset.id ?? 0);

document.body.addEventListener("live:talk", () => {
  const line = lastHeard();
  if (!line || Number(line.dataset.id) <= heardUpTo) return;
  heardUpTo = Number(line.dataset.id);
  notify(line.querySelector(".said").textContent);
  sound("paper");
});

form.addEventListener("talk:sent", () => form.reset());
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  form.parentElement.addEventListener(failure, () => {
    document.getElementById("talk-answer").textContent = gettext("Le site n’a pas répondu. Réessayez dans un instant.");
  });
}
