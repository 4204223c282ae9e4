import { asClock, setText, startCountdown } from "../countdown.js";

let stop = () => {};

export function runClocks(view) {
  stop();
  if (!view.turn_ms || view.is_over) return;
  const clockOf = (seat) => document.querySelector(`[data-seat="${seat}"] .clock`);
  for (const [seat, { is_bot }] of view.seats.entries()) {
    if (!is_bot) setText(clockOf(seat), asClock(view.turn_ms / 1000));
  }
  if (view.remaining_ms === null) return;
  stop = startCountdown(view.remaining_ms, (seconds) => setText(clockOf(view.to_move), asClock(seconds)));
}
