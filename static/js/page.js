// What every page does: keep its countdowns current, offer its link, and post each form once.
import { inWords, setText, startCountdown } from "./countdown.js";
import { showOwnLink } from "./links.js";

showOwnLink();

// A double tap must not post a form twice. Long after, a second press is meant.
const REPEAT_MS = 4000;
let postedAt = -Infinity;
addEventListener("pageshow", () => (postedAt = -Infinity));
addEventListener("submit", (event) => {
  if (event.target.method !== "post" || event.defaultPrevented) return;
  if (event.timeStamp - postedAt < REPEAT_MS) event.preventDefault();
  else postedAt = event.timeStamp;
});

for (const time of document.querySelectorAll(".countdown")) {
  startCountdown(Number(time.dataset.ms), (seconds) => {
    setText(time, inWords(seconds));
    if (seconds > 0 || "over" in time.dataset) return;
    time.dataset.over = "";
    if (time.closest("[data-reload-at-zero]")) location.reload();
  });
}
