// The proposal of a refused word. A page that offers it also explains the words on its board.
import { notify, refuse } from "../dialogs.js";
import "./board-words.js";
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
