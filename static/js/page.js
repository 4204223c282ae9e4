// What every page does: keep its countdowns current, offer its link, and post each form once.
import { inWords, setText, startCountdown } from "./countdown.js";
import "./fallbacks.js";
import { showOwnLink } from "./links.js";
import "./untranslated.js";

showOwnLink();

// Ignore a second submit within REPEAT_MS, as from a double tap.
const REPEAT_MS = 4000;
let postedAt = -Infinity;
addEventListener("pageshow", () => (postedAt = -Infinity));
addEventListener("submit", (event) => {
  if (event.target.method !== "post" || event.defaultPrevented) return;
  // A download leaves the page in place, and its other buttons must go on working.
  if (event.submitter?.hasAttribute("data-download")) return;
  if (event.timeStamp - postedAt < REPEAT_MS) event.preventDefault();
  else postedAt = event.timeStamp;
});

function runCountdown(time) {
  time.dataset.running = "";
  let isFirstTick = true;
  const stop = startCountdown(Number(time.dataset.ms), (seconds) => {
    setText(time, inWords(seconds));
    if (isFirstTick || (seconds > 0 && time.isConnected)) return;
    stop();
    time.closest(".sealed")?.classList.add("closed");
    if (time.isConnected) htmx.trigger(document.body, "countdown:over");
  });
  isFirstTick = false;
}

const runCountdowns = () => document.querySelectorAll(".countdown:not([data-running])").forEach(runCountdown);
document.body.addEventListener("htmx:afterSwap", runCountdowns);
runCountdowns();

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
