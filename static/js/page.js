// What every page does: keep its countdowns to 21:00 current.
import { inWords, setText, startCountdown } from "./countdown.js";

for (const time of document.querySelectorAll(".countdown")) {
  startCountdown(Number(time.dataset.ms), (seconds) => {
    setText(time, inWords(seconds));
    if (seconds > 0 || "over" in time.dataset) return;
    time.dataset.over = "";
    if (time.closest("[data-reload-at-zero]")) location.reload();
  });
}
