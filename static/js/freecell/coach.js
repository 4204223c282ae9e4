// Training: a verdict on each position, hints, the solution, and the way back from a lost game.
import { setText } from "../countdown.js";
import { notify, refuse } from "../dialogs.js";
import { isHome, isStuck, judge, nextMoveHome, parsePosition, play, sendHome, textOf } from "./rules.js";
import { mark, pileFor, slotOf } from "./table.js";
import { describeMove } from "./wording.js";

const byId = (id) => document.getElementById(id);
const ASK_AGAIN_MS = 15_000;
const DEMONSTRATION_MS = 700;

// `game` has `position`, `record`, `isOpen`, `isSettled`, `play(move)`, `goTo(cursor)` and `ask(question)`.
export function coachFor(game) {
  // What is known of each position after auto-play: { verdict, move }.
  const known = new Map();
  const keyOf = (position) => textOf(sendHome(position));
  let asked = {};
  let wish = location.hash === "#mistake" ? "mistake" : null;
  let demonstration = null;
  let retry = null;
  history.replaceState(null, "", location.pathname);

  const knowledge = () => (isStuck(game.position) ? { verdict: "lost" } : known.get(keyOf(game.position)));

  // Backwards, and never over an older move: each position's move then leads to one learnt before
  // it, so hints cannot go round in circles, however often the player strays.
  function learn(position, moves) {
    const steps = [];
    for (const move of moves) {
      const tidied = sendHome(position);
      if (!isHome(tidied, judge(position, move).cards[0])) steps.push([textOf(tidied), move]);
      position = play(position, move);
    }
    for (const [key, move] of [...steps, [textOf(position), null]].reverse()) {
      if (known.get(key)?.verdict !== "winnable") known.set(key, { verdict: "winnable", move });
    }
  }

  function ask(question) {
    const about = `${question} ${textOf(game.position)}`;
    const isAwaited = asked.about === about && Date.now() - asked.at < ASK_AGAIN_MS;
    if (!isAwaited && game.isSettled && game.ask(question)) asked = { about, at: Date.now() };
  }

  function mistakeButton() {
    const button = Object.assign(document.createElement("button"), { textContent: gettext("Où est l’erreur ?") });
    button.addEventListener("click", () => want("mistake"));
    return button;
  }

  function suggest(move) {
    const [card] = judge(game.position, move).cards;
    mark("suggested", [slotOf(card), pileFor(move[1], card)]);
  }

  function grant({ verdict, move }) {
    const wanted = wish;
    wish = null;
    if (verdict === "lost") return refuse(gettext("Cette position ne peut plus être gagnée."), mistakeButton());
    if (verdict === "unsure") return refuse(gettext("Aucune solution n’a été trouvée à temps. Il en existe peut-être une."));
    const next = nextMoveHome(game.position, { onlySafe: true }) ?? move;
    suggest(next);
    notify(interpolate(gettext("Suggestion : %s"), [describeMove(game.position, next)]));
    if (wanted !== "solution") return;
    demonstration = setTimeout(() => {
      game.play(next);
      want("solution");
    }, DEMONSTRATION_MS);
  }

  function update() {
    const { verdict } = knowledge() ?? {};
    const words = { winnable: gettext("Gagnable"), lost: gettext("Perdue"), unsure: gettext("Incertaine") };
    if (game.isOpen && wish === "mistake") ask("mistake");
    else if (game.isOpen && !verdict) ask("solution");
    else if (game.isOpen && wish) grant(knowledge());
    byId("verdict").dataset.verdict = verdict ?? "";
    setText(byId("verdict"), words[verdict] ?? "…");
    setText(byId("solution"), demonstration || wish === "solution" ? gettext("Arrêter") : gettext("Solution"));
    byId("undo").setAttribute("aria-disabled", game.record.cursor === 0);
    byId("redo").setAttribute("aria-disabled", game.record.cursor === game.record.line.length);
  }

  function drop() {
    clearTimeout(demonstration);
    wish = demonstration = null;
    mark("suggested", []);
  }

  function want(wanted) {
    drop();
    wish = wanted;
    if (game.isOpen) notify(wanted && gettext("Un instant, je cherche…"));
    update();
  }

  function showMistake({ cursor, is_certain: isCertain }) {
    const { line, cursor: end } = game.record;
    wish = null;
    if (cursor === end) return notify(gettext("Aucune erreur : d’ici, la partie peut encore être gagnée."));
    game.goTo(cursor);
    const sentence = isCertain
      ? gettext("Voici la dernière position gagnable. Le coup de trop : %s")
      : gettext("Voici la dernière position où une solution a été trouvée. Vous aviez joué : %s");
    notify(interpolate(sentence, [describeMove(game.position, line[cursor])]));
  }

  const travel = (distance) => () => {
    const cursor = game.record.cursor + distance;
    if (game.isOpen && cursor >= 0 && cursor <= game.record.line.length) game.goTo(cursor);
  };
  const actions = {
    undo: travel(-1),
    redo: travel(1),
    hint: () => want("hint"),
    solution: () => want(demonstration || wish === "solution" ? null : "solution"),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

  return {
    shortcuts: { z: actions.undo, y: actions.redo, i: actions.hint },
    update,
    // The player's own move ends whatever the coach was doing.
    drop,
    askAgain: () => (asked = {}),
    askAgainIn(seconds) {
      clearTimeout(retry);
      retry = setTimeout(() => {
        asked = {};
        update();
      }, seconds * 1000);
    },
    hear(advice) {
      const position = parsePosition(advice.position);
      asked = {};
      if (advice.verdict === "winnable") learn(position, advice.moves);
      else if (advice.verdict && !known.has(keyOf(position))) known.set(keyOf(position), { verdict: advice.verdict });
      else if (advice.question === wish && advice.position === textOf(game.position)) showMistake(advice);
      update();
    },
  };
}
