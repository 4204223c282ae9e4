// The server says how long is left, with each view and every few seconds; the device only counts.
import { asClock, everyTick, setText } from "../countdown.js";

// The warning comes with a third of the turn left, and no earlier than this.
const EARLIEST_WARNING_SECONDS = 30;

let stop = () => {};
let warnedAtTurn = null;

function show(text, isLow) {
  for (const clock of document.querySelectorAll("[data-clock]")) setText(clock, text);
  for (const box of document.querySelectorAll("[data-timed]")) box.classList.toggle("low", isLow);
}

export function runClock(view, remainingMs, warn = () => {}) {
  stop();
  if (remainingMs === null) return show("", false);
  const lowSeconds = Math.min(EARLIEST_WARNING_SECONDS, view.turn_ms / 3000);
  stop = everyTick((elapsedMs) => {
    // A deadline is rounded up to a second, which is not shown.
    const leftMs = Math.min(view.allowed_ms, remainingMs - (view.is_paused ? 0 : elapsedMs));
    const topping = view.me?.topping;
    if (topping) return show(asClock(Math.floor((view.allowed_ms - Math.max(0, leftMs) + topping.penalty_ms) / 1000)), false);
    const seconds = Math.max(0, Math.ceil(leftMs / 1000));
    const isLow = view.phase === "playing" && !view.is_paused && seconds <= lowSeconds;
    show(asClock(seconds), isLow);
    // Time may be added, and a clock run low twice. The margin is for a link's delays.
    if (seconds > lowSeconds + 3) warnedAtTurn = null;
    if (!isLow || seconds === 0 || warnedAtTurn === view.number) return;
    warnedAtTurn = view.number;
    warn(seconds);
  });
}
