// Who has the game open. An absence shows only after GRACE_MS, so that a reload goes unnoticed.
import { setText } from "../countdown.js";
import { awaitedIn, byId, isMyTurn, isPlaying, state } from "./state.js";

const GRACE_MS = 4000;
const DAY_MS = 24 * 3600 * 1000;
const timers = new Map();
const away = new Set();

export function notePresence({ seat, is_here: isHere }) {
  clearTimeout(timers.get(seat));
  if (isHere) away.delete(seat);
  else timers.set(seat, setTimeout(() => drawPresence(away.add(seat)), GRACE_MS));
  drawPresence();
}

// After a connection, the server says who is here.
export function expectPresence() {
  for (const seat of [0, 1]) if (seat !== state.view.seat) notePresence({ seat, is_here: false });
}

// With our own link down, we know nothing of the others.
export function forgetPresence() {
  for (const seat of [0, 1]) notePresence({ seat, is_here: true });
}

export function drawPresence() {
  const { seats, seat: mine } = state.view;
  const isAway = (seat) => away.has(seat) && seats[seat]?.is_bot === false;
  for (const side of document.querySelectorAll("[data-seat]")) {
    side.classList.toggle("away", isAway(Number(side.dataset.seat)));
  }
  const awaited = awaitedIn(state.view);
  if (awaited.length > 0) setText(byId("absence"), explainWait(awaited.filter((seat) => seat !== seats[mine])));
  else setText(byId("absence"), isPlaying() && isAway(1 - mine) ? explainAbsence(1 - mine) : "");
}

function explainWait(others) {
  if (others.length === 0) return "";
  if (others.length > 1) return gettext("Aucun joueur n’a encore ouvert la partie.");
  return interpolate(gettext("%s n’a pas encore ouvert la partie."), [others[0].name]);
}

function explainAbsence(seat) {
  const { seats, timeouts, turn_ms: turnMs, clock } = state.view;
  // In a slow game, nobody is expected to stay.
  if (!clock && (!turnMs || turnMs >= DAY_MS)) return "";
  const gone = interpolate(gettext("%s n’est plus là."), [seats[seat].name]);
  // If both leave, the clocks run out in turn, starting with the absent player's.
  if (isMyTurn() || timeouts[1 - seat] > timeouts[seat]) return gone;
  return `${gone} ${gettext("Sans retour de sa part, vous gagnez au temps. Vous pouvez partir : le résultat vous attendra.")}`;
}
