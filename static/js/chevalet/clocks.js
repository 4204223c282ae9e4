// The server says how long is left, at each move and every few seconds; the device only counts down.
import { asClock, setText, startCountdown } from "../countdown.js";
import { speak } from "../dialogs.js";
import { sound } from "../sound.js";
import { isMyTurn, state } from "./state.js";

const LOW_SECONDS = 20;
const TICKING_SECONDS = 5;

let stop = () => {};
let lastShown = Infinity;

const clockOf = (seat) => document.querySelector(`[data-seat="${seat}"] .clock`);

function show(seconds) {
  const clock = clockOf(state.view.to_move);
  setText(clock, asClock(seconds));
  clock.parentElement.classList.toggle("low", seconds <= LOW_SECONDS);
  if (isMyTurn() && seconds > 0 && seconds < lastShown) {
    const hasJustRunLow = seconds <= LOW_SECONDS && lastShown > LOW_SECONDS;
    if (hasJustRunLow) speak(interpolate(gettext("Plus que %s secondes."), [seconds]));
    if (hasJustRunLow || seconds <= TICKING_SECONDS) sound("tick");
  }
  lastShown = seconds;
}

export function runClocks(remainingMs) {
  const { turn_ms: turnMs, is_over: isOver, seats, to_move: toMove } = state.view;
  stop();
  if (!turnMs || isOver) return;
  for (const [seat, { is_bot: isBot }] of seats.entries()) {
    if (!isBot && seat !== toMove) setText(clockOf(seat), asClock(turnMs / 1000));
  }
  if (remainingMs !== null) stop = startCountdown(remainingMs, show);
}

export const timeLeft = () => (isMyTurn() && clockOf(state.view.seat).textContent) || "";
