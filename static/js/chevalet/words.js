// A played word's entry, and the proposal of a refused one.
import { choose, notify, refuse } from "../dialogs.js";
import { byId } from "./state.js";

async function fetchPart(url, options) {
  const response = await fetch(url, { headers: { "HX-Request": "true" }, redirect: "error", ...options });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

const apologise = () => refuse(gettext("Le site n’a pas répondu. Réessayez dans un instant."));

export function proposalButton(words) {
  const button = document.createElement("button");
  button.textContent = ngettext("Proposer ce mot", "Proposer ces mots", words.length);
  button.addEventListener("click", () => {
    const body = new FormData(byId("propose"));
    for (const word of words) body.append("word", word);
    fetchPart(byId("propose").action, { method: "POST", body }).then(notify, apologise);
    byId("board").focus({ preventScroll: true });
  });
  return button;
}

byId("game").addEventListener("click", (event) => {
  const link = event.target.closest("a.entry");
  if (!link) return;
  event.preventDefault();
  fetchPart(link.href).then((entry) => {
    htmx.swap("#entry", entry, { swapStyle: "innerHTML" });
    choose(byId("word"));
  }, apologise);
});
