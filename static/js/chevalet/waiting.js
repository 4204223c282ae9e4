// The invitation link of a table that waits.
import { byId } from "./state.js";

export function drawInvitation() {
  const field = byId("invitation");
  if (!field) return;
  field.value = location.origin + location.pathname;
  byId("copy").onclick = async ({ target }) => {
    field.select();
    // Only pages served over HTTPS have a clipboard. Elsewhere the link stays selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(field.value);
    target.textContent = gettext("Copié");
  };
}
