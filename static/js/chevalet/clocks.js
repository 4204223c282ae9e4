// The server says how long is left, at each move and every few seconds; the device only counts down.
import { asClock, setText, startCountdown } from "../countdown.js";
import { speak } from "../dialogs.js";
import { sound } from "../sound.js";
import { awaitedIn, isMyTurn, state } from "./state.js";

const LOW_SECONDS = 20;
const TICKING_SECONDS = 5;
// An outage gives time back, so a clock can run low twice. The margin is for a link's delays.
const WARN_AGAIN_ABOVE_MS = (LOW_SECONDS + 3) * 1000;

let stop = () => {};
let lastShown = null;
// Not read from the last figure shown: a device that wakes up shows 0:00 until the server corrects it.
let warnedAtMove = null;

const clockOf = (seat) => document.querySelector(`[data-seat="${seat}"] .clock`);

function show(seconds) {
  const clock = clockOf(state.view.to_move);
  setText(clock, asClock(seconds));
  clock.parentElement.classList.toggle("low", seconds <= LOW_SECONDS);
  if (isMyTurn() && seconds > 0 && seconds <= LOW_SECONDS) warn(seconds);
  lastShown = seconds;
}

function warn(seconds) {
  const isFirst = warnedAtMove !== state.view.number;
  warnedAtMove = state.view.number;
  if (isFirst) speak(interpolate(ngettext("Plus que %s seconde.", "Plus que %s secondes.", seconds), [seconds]));
  if (isFirst || (seconds <= TICKING_SECONDS && seconds < lastShown)) sound("tick");
}

function showTimeToOpen(seconds) {
  for (const time of document.querySelectorAll(".time-to-open")) setText(time, asClock(seconds));
}

export function runClocks(remainingMs) {
  const { turn_ms: turnMs, is_over: isOver, seats, to_move: toMove } = state.view;
  stop();
  if (!turnMs || isOver) return;
  const isHeld = awaitedIn(state.view).length > 0;
  for (const [seat, { is_bot: isBot }] of seats.entries()) {
    if (!isBot && (isHeld || seat !== toMove)) setText(clockOf(seat), asClock(turnMs / 1000));
  }
  if (remainingMs > WARN_AGAIN_ABOVE_MS) warnedAtMove = null;
  if (remainingMs !== null) stop = startCountdown(remainingMs, isHeld ? showTimeToOpen : show);
}

export const timeLeft = () => (isMyTurn() && clockOf(state.view.seat).textContent) || "";
