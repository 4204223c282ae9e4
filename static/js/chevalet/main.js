// Ties Chevalet's page together: what the server says, and what the player does.
import { notifyIfHidden, offerNotifications, prefixTitle } from "../attention.js";
import { connect } from "../connection.js";
import { setText } from "../countdown.js";
import { notify, refuse, speak, withdrawQuestion } from "../dialogs.js";
import { showOwnLink } from "../links.js";
import "../long-notices.js";
import { sound } from "../sound.js";
import { runClocks, timeLeft } from "./clocks.js";
import { followedBy, listenToControls, recordButtons } from "./controls.js";
import * as laying from "./laying.js";
import { asScore, describeLastMove, describeRack, describeScores, describeTurn, myUnknownWords } from "./narration.js";
import { drawPresence, expectPresence, forgetPresence, notePresence } from "./presence.js";
import { draw, markLastPlay } from "./render.js";
import { drawReplay } from "./replay.js";
import { followRackOrder, restoreDraft, saveDraft } from "./saving.js";
import { awaitedIn, byId, draft, isMyTurn, isPlaying, isSeated, state } from "./state.js";
import { cancelExchange, drawTurnButtons, preparedCommand, showHint, turnsOver } from "./turns.js";
import { drawUnseen } from "./unseen.js";
import { proposalButton } from "./words.js";

let prepared = null;

// A move that waits for the link must not be played once the player has changed their mind.
function withdrawIfChanged() {
  const hasChanged = preparedCommand() !== prepared;
  prepared = preparedCommand();
  if (!hasChanged || !connection.isWaiting) return;
  const hadLeft = connection.forget();
  notify(hadLeft ? gettext("Votre coup était déjà parti : s’il est arrivé, il compte.") : gettext("Votre coup ne sera pas envoyé."));
}

function redraw() {
  withdrawIfChanged();
  draw();
  drawTurnButtons();
  saveDraft();
}

const drawn = followedBy(redraw);

function takeView(view, previous) {
  state.view = view;
  draft.update(view.rows, view.rack);
  if (view.number !== previous?.number || view.status !== previous.status) beginTurn(previous);
  else if (awaitedIn(previous).length > 0 && awaitedIn(view).length === 0) announceClocks(previous);
  if (!previous) restoreDraft();
  for (const [seat, { name, phrase }] of view.seats.entries()) {
    if (!phrase || !previous || phrase === previous.seats[seat]?.phrase) continue;
    const said = document.querySelector(`[data-seat="${seat}"] .phrase`).textContent;
    speak(interpolate(gettext("%(name)s : %(said)s"), { name, said }, true));
    sound("paper");
  }
  markLastPlay();
  drawSides();
  drawReplay();
  runClocks(view.remaining_ms);
  drawUnseen();
  drawPresence();
  showOwnLink();
  offerNotifications();
}

// Updates the scores and the turn. The server redraws the rest of the players' panels.
function drawSides() {
  const { scores, to_move: toMove, is_over: isOver } = state.view;
  // The replay then owns the scores.
  if (isOver) return;
  for (const side of byId("sides").children) {
    const seat = Number(side.dataset.seat);
    setText(side.querySelector(".score"), asScore(scores[seat]));
    side.classList.toggle("to-move", seat === toMove);
    if (seat !== toMove) side.classList.remove("low");
  }
}

const showTurnInTitle = () => prefixTitle("game", isMyTurn() ? gettext("À vous !") : "");

function announceClocks(previous) {
  showTurnInTitle();
  notify(describeTurn());
  // Whoever came last has just heard the game begin.
  if (previous.seats[previous.seat]?.is_awaited) return;
  speak(gettext("Les pendules sont parties."));
  sound(isMyTurn() ? "turn" : "paper");
}

function beginTurn(previous) {
  const { moves, seat, seats, is_over: isOver } = state.view;
  withdrawQuestion();
  laying.setExchanging(false);
  // Trial tiles outlive the opponent's move, and a timeout, but not one's own play.
  const hasPlayed = previous?.to_move === seat && moves.at(-1)?.act !== "timeout";
  if (isOver || hasPlayed) {
    draft.recall();
    Object.assign(draft, { cursor: null, direction: "across" });
  }
  const unknown = !isOver && myUnknownWords();
  const isLate = moves.at(-1)?.act === "timeout" && moves.at(-1).seat === seat;
  notify(describeTurn(), { refused: isLate || Boolean(unknown), action: unknown && proposalButton(unknown) });
  showTurnInTitle();
  if (!previous) return;
  const hasJustStarted = previous.status === "waiting" && isPlaying() && isSeated();
  const call = hasJustStarted ? gettext("La partie commence !") : isMyTurn() && gettext("À vous de jouer.");
  if (hasJustStarted && document.hidden) prefixTitle("game", call);
  if (call) notifyIfHidden(`${hasJustStarted ? "started" : "turn"}.${state.view.code}.${state.view.number}`, call);
  if (isMyTurn()) speak(describeRack());
  if (isOver) speak(describeLastMove());
  if (isOver) sound(seats[seat]?.outcome === "won" ? "win" : "end");
  else sound(call ? "turn" : "paper");
}

const connection = connect({
  view: drawn(takeView),
  refusal: ({ message, words }) => refuse(message, words && proposalButton(words)),
  pong: ({ remaining_ms: remainingMs }) => runClocks(remainingMs),
  advice: drawn(showHint),
  presence: notePresence,
  up: expectPresence,
  down: forgetPresence,
});
const turns = turnsOver(connection);

listenToControls(redraw, {
  buttons: {
    ...turns,
    "send-exchange": turns.play,
    "cancel-exchange": cancelExchange,
    ...recordButtons,
  },
  keys: {
    ...turns,
    escape: () => (state.isExchanging ? cancelExchange() : laying.recall()),
    readAloud: () => speak([describeRack(), describeScores(), timeLeft()].join(" ")),
  },
});

followRackOrder(draw);
