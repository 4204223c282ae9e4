// The game in words, for the notice line and for screen readers.
import { JOKER } from "./draft.js";
import { letterAt } from "./squares.js";
import { draft, isMyTurn, isSeated, rules, state } from "./state.js";

const fill = (text, values) => interpolate(text, values, true);
export const asScore = (count) => `${count}`.replace("-", "−");
// French keeps the singular for zero.
export const points = (count) => interpolate(ngettext("%s point", "%s points", count || 1), [count]);

export function describeTile(letter) {
  if (letter === JOKER) return gettext("joker");
  if (!(letter in rules.values)) return interpolate(gettext("joker %s"), [letter.toUpperCase()]);
  return `${letter}, ${points(rules.values[letter])}`;
}

export function describeSquare({ id, title }) {
  const [fixed, laid] = [letterAt(draft.rows, id), draft.tileOn(id)];
  if (fixed) return `${id}, ${describeTile(fixed)}`;
  const content = laid ? interpolate(gettext("%s, à poser"), [describeTile(draft.letters[id])]) : gettext("vide");
  return [id, content, title].filter(Boolean).join(", ");
}

export function describeDirection() {
  return draft.direction === "across" ? gettext("horizontal") : gettext("vertical");
}

export function describeRack() {
  const letters = draft.tiles.map(({ letter }) => (letter === JOKER ? gettext("joker") : letter));
  return interpolate(gettext("Votre chevalet : %s."), [letters.join(", ")]);
}

export function describeScores() {
  const { seats, scores, bag_count: bag } = state.view;
  const sides = seats.map(({ name }, seat) => `${name}, ${points(scores[seat])}.`);
  return [...sides, interpolate(gettext("Dans le sac : %s."), [bag])].join(" ");
}

function describeMove(move) {
  const isMine = move.seat === state.view.seat;
  const values = { ...move, name: state.view.seats[move.seat].name, points: points(move.score) };
  if (move.act === "timeout" && isMine && state.view.is_attempt) {
    return gettext("Temps écoulé : vous passez. Au prochain retard, l’essai s’arrête.");
  }
  if (move.act === "timeout") {
    return isMine
      ? gettext("Temps écoulé : vous passez. Au prochain retard, la partie est perdue.")
      : fill(gettext("%(name)s a dépassé son temps."), values);
  }
  if (move.act === "lay") {
    return isMine
      ? fill(gettext("%(word)s : %(points)s."), values)
      : fill(gettext("%(name)s pose %(word)s en %(coordinates)s : %(points)s."), values);
  }
  if (isMine) return "";
  if (move.taken_back) return fill(gettext("%(name)s tente %(taken_back)s : son coup est retiré."), values);
  if (move.act === "pass") return fill(gettext("%(name)s passe."), values);
  return fill(ngettext("%(name)s change %(count)s lettre.", "%(name)s change %(count)s lettres.", move.count), values);
}

const COSTLY = 8;

function warning() {
  const { bag_count: bag, rack, is_strict: isStrict, number } = state.view;
  if (isStrict && isMyTurn() && number < 2) return gettext("Table stricte : un mot inconnu coûte le tour.");
  const isAtRisk = isMyTurn() && bag < rules.rackSize && [...rack].some((letter) => rules.values[letter] >= COSTLY);
  return isAtRisk ? gettext("Ne gardez pas vos lettres chères !") : "";
}

// From the list of moves, since a bot's answer is the last move a moment later.
export const myUnknownWords = () => [...document.querySelectorAll("#turns .mine")].at(-1)?.dataset.unknown?.split(" ");

// Other endings are told by the end screen.
export const describeLastMove = () => state.view.moves.filter(({ act }) => act === "lay").map(describeMove).join("");

export function describeTurn() {
  const { moves, seats, status, to_move: toMove } = state.view;
  // A try in the analysis has no moves.
  if (status !== "playing" || !moves) return "";
  const waitingFor = isSeated() ? gettext("%s réfléchit…") : gettext("Vous regardez. %s réfléchit…");
  const theirTurn = seats[toMove].is_awaited ? gettext("Les pendules attendent.") : interpolate(waitingFor, [seats[toMove].name]);
  const next = isMyTurn() ? gettext("À vous de jouer.") : theirTurn;
  const unknown = myUnknownWords();
  const lost = unknown ? interpolate(gettext("Coup retiré. Hors du lexique : %s."), [unknown.join(", ")]) : "";
  const told = moves.map(describeMove);
  // A phone shows only the beginning of a long notice.
  return [...(lost ? [lost, next, ...told] : [...told, next]), warning()].join(" ").trim();
}
