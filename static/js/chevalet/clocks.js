// The server says how long is left, at each move and every few seconds; the device only counts down.
import { asClock, setText, startCountdown } from "../countdown.js";
import { notify, speak } from "../dialogs.js";
import { sound } from "../sound.js";
import { asScore, describeTurn } from "./narration.js";
import { awaitedIn, isMyTurn, state } from "./state.js";

const LOW_SECONDS = 20;
const TICKING_SECONDS = 5;
// An outage gives time back, so a clock can run low twice. The margin is for a link's delays.
const WARN_AGAIN_ABOVE = LOW_SECONDS + 3;

let stop = () => {};
let lastShown = null;
// Not read from the last figure shown: a device that wakes up shows 0:00 until the server corrects it.
let warnedAtMove = null;
let overtimeToldAtMove = null;

const partOf = (seat, name) => document.querySelector(`[data-seat="${seat}"] .${name}`);
const clockOf = (seat) => partOf(seat, "clock");
const signed = (seconds) => (seconds < 0 ? `−${asClock(-seconds)}` : asClock(seconds));

// A whole-game clock is lost only after its overtime, so it passes zero before then.
function show(secondsToLose) {
  const { to_move: seat, clock } = state.view;
  const left = secondsToLose - (clock?.overtime_ms ?? 0) / 1000;
  const seconds = left > 0 ? left : secondsToLose;
  setText(clockOf(seat), signed(left));
  clockOf(seat).parentElement.classList.toggle("low", left <= LOW_SECONDS);
  if (clock) showPenalty(seat, secondsToLose > 0 && left <= 0 ? clock.penalty * (1 + Math.floor(-left / 60)) : 0);
  if (clock && left <= 0 && secondsToLose > 0 && isMyTurn()) tellOvertime(clock);
  if (seconds > WARN_AGAIN_ABOVE) warnedAtMove = null;
  if (isMyTurn() && seconds > 0 && seconds <= LOW_SECONDS) warn(seconds);
  lastShown = seconds;
}

// The server counts a minute's points at the next move. Until then they are `running`.
function showPenalty(seat, running = 0) {
  const { scores, penalties } = state.view;
  const penalty = Math.max(penalties[seat], running);
  partOf(seat, "penalty").hidden = !penalty;
  setText(partOf(seat, "penalty"), interpolate(gettext("pénalité −%s"), [penalty]));
  setText(partOf(seat, "score"), asScore(scores[seat] + penalties[seat] - penalty));
}

function warn(seconds) {
  const isFirst = warnedAtMove !== state.view.number;
  warnedAtMove = state.view.number;
  if (isFirst) speak(interpolate(ngettext("Plus que %s seconde.", "Plus que %s secondes.", seconds), [seconds]));
  if (isFirst || (seconds <= TICKING_SECONDS && seconds < lastShown)) sound("tick");
}

function tellOvertime({ overtime_ms: overtimeMs }) {
  if (overtimeToldAtMove === state.view.number) return;
  overtimeToldAtMove = state.view.number;
  const limit = interpolate(gettext("À %s, la partie est perdue."), [signed(-overtimeMs / 1000)]);
  notify(`${limit} ${describeTurn()}`, { refused: true });
}

function showTimeToOpen(seconds) {
  for (const time of document.querySelectorAll(".time-to-open")) setText(time, asClock(seconds));
}

export function runClocks(remainingMs) {
  const { turn_ms: turnMs, clock, is_over: isOver, seats, to_move: toMove } = state.view;
  stop();
  if (!(turnMs || clock) || isOver) return;
  const isHeld = awaitedIn(state.view).length > 0;
  for (const [seat, { is_bot: isBot }] of seats.entries()) {
    if (isBot || (seat === toMove && !isHeld)) continue;
    setText(clockOf(seat), signed(Math.ceil((clock?.left_ms[seat] ?? turnMs) / 1000)));
    if (clock) showPenalty(seat);
  }
  if (remainingMs !== null) stop = startCountdown(remainingMs, isHeld ? showTimeToOpen : show);
}

export const timeLeft = () => (isMyTurn() && clockOf(state.view.seat).textContent) || "";
