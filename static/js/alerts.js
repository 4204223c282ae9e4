// The banner that says that a game has started, that it is my turn elsewhere, or that I am challenged.
import { prefixTitle, ring } from "./attention.js";
import { recalled, remember, whenChanged } from "./memory.js";

// A finger that was already on its way goes through the banner, to what it was aiming at.
const INERT_MS = 800;
const MOST_REMEMBERED = 20;
const banner = document.getElementById("alerts");
const all = () => [...banner.querySelectorAll("[data-alert]")];
const keyOf = (alert) => alert?.dataset.alert;
const textOf = (alert) => alert.querySelector("p").textContent.trim().replace(/[ \n]+/g, " ");

const known = new Set(all().map(keyOf));
// Slow games that already awaited a move when the page opened.
const old = new Set(all().filter((alert) => "canWait" in alert.dataset).map(keyOf));
let shownKey = keyOf(all()[0]);
let inertTimer;

function draw() {
  const dismissed = recalled("dismissedAlerts", []);
  const first = all().find((alert) => !old.has(keyOf(alert)) && !dismissed.includes(keyOf(alert)));
  for (const alert of all()) alert.hidden = alert !== first;
  prefixTitle("alert", first?.dataset.title ?? "");
  if (first && keyOf(first) !== shownKey) {
    banner.classList.add("arriving");
    clearTimeout(inertTimer);
    inertTimer = setTimeout(() => banner.classList.remove("arriving"), INERT_MS);
  }
  shownKey = keyOf(first);
  // So that the foot of the page can still be reached.
  if (!document.body.matches(".playing")) document.body.style.paddingBottom = `${banner.offsetHeight}px`;
}

// A meeting's game calls its players. Not from another game, nor from a page that is being used to run it.
const BUSY = "[data-stays], #game:is([data-status=playing], [data-status=showing], [data-status=paused])";
const heardAtLoad = new Set(known);

function goIfCalled() {
  const call = all().find((alert) => "leadsThere" in alert.dataset && !heardAtLoad.has(keyOf(alert)) && !alert.hidden);
  const isBusy = document.querySelector(BUSY) || document.activeElement.matches("input, textarea");
  if (call && !document.hidden && !isBusy) location.assign(call.querySelector("a.main").href);
}
document.addEventListener("visibilitychange", goIfCalled);

document.body.addEventListener("live:alerts", () => {
  const fresh = all().filter((alert) => !known.has(keyOf(alert)));
  for (const alert of fresh) known.add(keyOf(alert));
  draw();
  if (fresh.length > 0) ring(keyOf(fresh[0]), textOf(fresh[0]), fresh[0].querySelector("a.main").href);
  goIfCalled();
});

banner.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-dismiss]")) return;
  remember("dismissedAlerts", [shownKey, ...recalled("dismissedAlerts", [])].slice(0, MOST_REMEMBERED));
  // Even in a browser that remembers nothing.
  old.add(shownKey);
  draw();
});
whenChanged("dismissedAlerts", draw);
draw();
