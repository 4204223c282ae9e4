// Opens a word's entry in place, for any `a.entry` of a page that includes entry_dialog.html.
import { isSecondTap } from "../drag.js";

const PATIENCE_MS = 8000;
const [dialog, content, apology] = ["entry-dialog", "entry", "no-entry"].map((id) => document.getElementById(id));
let request = null;
let openingTap = { timeStamp: -Infinity };

async function fetchEntry(url, signal) {
  const response = await fetch(url, { headers: { "HX-Request": "true" }, redirect: "error", signal });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

export async function openEntries(urls, tap) {
  const mine = (request = new AbortController());
  openingTap = tap;
  setTimeout(() => mine.abort(), PATIENCE_MS);
  const entries = await Promise.all(urls.map((url) => fetchEntry(url, mine.signal))).catch(() => null);
  // Another word was tapped meanwhile.
  if (mine !== request) return;
  content.innerHTML = entries?.join("") ?? "";
  [content.hidden, apology.hidden] = [!entries, Boolean(entries)];
  if (!dialog.open) dialog.showModal();
  content.scrollTop = 0;
}

export function closeEntry() {
  request = null;
  dialog.close();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.entry");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openEntries([link.href], event);
});

dialog.addEventListener("click", (event) => {
  // The second tap of a double one would hit whatever the first has put under the finger.
  if (event.detail > 0 && isSecondTap(openingTap, event)) event.preventDefault();
  else if (event.target.closest("button")) closeEntry();
});
