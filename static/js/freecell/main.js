// A game of FreeCell. The page plays each move itself, and the server confirms behind it.
import { connect } from "../connection.js";
import { asClock, everyTick, setText } from "../countdown.js";
import { ask, notify, refuse, speak } from "../dialogs.js";
import "../long-notices.js";
import { sound } from "../sound.js";
import { coachFor } from "./coach.js";
import { handFor } from "./hand.js";
import { keepTabStop, listenToKeys } from "./keyboard.js";
import { wantsAutoPlay } from "./options.js";
import { listenToPointer } from "./pointer.js";
import { apply, isOver, recordOf, scoreOf } from "./record.js";
import { offerReplay } from "./replay.js";
import { cardsHome, isStuck, isWon, runLimit, textOf } from "./rules.js";
import { celebrate, show } from "./table.js";
import { describeMove } from "./wording.js";

const byId = (id) => document.getElementById(id);
const numbers = new Intl.NumberFormat(document.documentElement.lang);
const { tip } = byId("notice").dataset;

let view = JSON.parse(byId("view").textContent);
// The game as the player sees it, which may be ahead of the server's.
let record = recordOf(view);
let seconds = view.seconds;
let stopClock = () => {};
// The position that each unconfirmed command should lead to, by its number.
const predictions = new Map();

const game = {
  get record() {
    return record;
  },
  get position() {
    return record.position;
  },
  get isOpen() {
    return !isOver(record);
  },
  get isSettled() {
    return !connection.isWaiting;
  },
  play(move) {
    const [said, before] = [describeMove(record.position, move), cardsHome(record.position)];
    perform(move + (wantsAutoPlay() ? "+" : ""));
    const followers = cardsHome(record.position) - before - (move[1] === "h");
    const more = ngettext("%s carte monte aussi.", "%s cartes montent aussi.", followers);
    speak(followers ? `${said} ${interpolate(more, [followers])}` : said);
  },
  goTo: (cursor) => perform(`goto ${cursor}`),
  ask: (question) => connection.mention({ ask: question }),
};
const hand = handFor(game);
const coach = view.is_training ? coachFor(game) : null;

function display({ position, ...counts }) {
  show(position);
  keepTabStop();
  setText(byId("moves"), numbers.format(counts.moves));
  setText(byId("score"), numbers.format(scoreOf({ position, ...counts })));
  setText(byId("limit"), `${runLimit(position)}`);
}

// The warning becomes the default notice, so that it returns after any other.
function sayIfStuck() {
  const warning = game.isOpen && isStuck(record.position) ? gettext("Plus aucun coup n’est possible : « Quitter » vous donnera votre score.") : "";
  byId("notice").dataset.tip = game.isOpen ? warning || tip : "";
  notify(warning);
}

function become(next) {
  record = next;
  hand.select(null);
  coach?.drop();
  display(record);
  sayIfStuck();
  sound(isWon(record.position) ? "win" : "paper");
  if (isWon(record.position)) celebrate();
}

function perform(command) {
  const next = apply(record, command, seconds);
  predictions.set(connection.send(command), textOf(next.position));
  become(next);
  coach?.update();
}

function yieldToServer() {
  const hadMoves = predictions.size > 0;
  predictions.clear();
  connection.forget();
  become(recordOf(view));
  if (hadMoves) refuse(gettext("Le site n’a pas pu confirmer vos derniers coups. Voici la position qui fait foi."));
}

function takeView(next, previous) {
  view = next;
  const isForeseen = predictions.get(view.number) === view.position;
  if (isForeseen) {
    for (const number of predictions.keys()) if (number <= view.number) predictions.delete(number);
    // The server's clock has the last word on the score.
    if (predictions.size === 0) record = { ...recordOf(view), position: record.position };
  } else if (previous && view.number !== previous.number) {
    yieldToServer();
  }
  if (!previous) sayIfStuck();
  // A replay keeps the table until it is closed.
  if ((!previous || view.is_over) && !byId("game").classList.contains("replaying")) display(record);
  runClock();
  coach?.update();
}

function runClock() {
  stopClock();
  stopClock = everyTick((elapsed) => {
    if (game.isOpen || view.is_over) seconds = view.seconds + (view.is_over ? 0 : Math.floor(elapsed / 1000));
    setText(byId("time"), asClock(seconds));
  });
}

const connection = connect({
  view: takeView,
  refusal({ message, number, retry_after: retryAfter }) {
    if (retryAfter) coach?.askAgainIn(retryAfter);
    if (number === undefined) refuse(message);
    else if (predictions.size && !connection.isWaiting) yieldToServer();
    coach?.update();
  },
  advice: coach?.hear,
  pong: coach?.update,
  down: coach?.askAgain,
});

listenToPointer(game, hand);
listenToKeys(game, hand, coach?.shortcuts);
offerReplay(() => record, display);

byId("quit").addEventListener("click", () => {
  coach?.drop();
  coach?.update();
  const question = gettext("Quitter la partie ? Les cartes qui le peuvent monteront, puis vous aurez votre score.");
  ask(question, gettext("Oui, quitter"), () => game.isOpen && perform("quit"));
});
