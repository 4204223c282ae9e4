// What a player does with their tiles before a turn is sent. None of it needs the server.
import { choose, notify, refuse, speak } from "../dialogs.js";
import { remember } from "../memory.js";
import { sound } from "../sound.js";
import { JOKER } from "./draft.js";
import { describeDirection, describeRack, describeTile, describeTurn, points } from "./narration.js";
import { scoreOf } from "./scoring.js";
import { CENTRE, letterAt, step } from "./squares.js";
import { byId, draft, rules, state } from "./state.js";

// A joker's letter is chosen after the tap that asked for it, so the page must be drawn again then.
let redraw;
export const redrawWith = (action) => (redraw = action);

function landed(tile) {
  const score = scoreOf(draft.rows, draft.letters, rules);
  const where = interpolate(gettext("%s en %s."), [tile.standsFor ?? tile.letter, tile.square]);
  state.held = null;
  speak(score === null ? where : `${where} ${points(score)}.`);
  sound("tile");
}

function withLetter(tile, lay) {
  const finish = (standsFor) => {
    lay(standsFor);
    landed(tile);
    redraw();
    // So that Enter plays the word.
    byId("board").focus({ preventScroll: true });
  };
  if (tile.letter !== JOKER) return finish(null);
  choose(byId("joker-picker"), (letter) => draft.tiles.includes(tile) && finish(letter));
}

// The square is checked again, as the opponent may play while a joker's letter is being chosen.
export function layOn(square, tile) {
  withLetter(tile, (standsFor) => letterAt(draft.rows, square) || draft.lay(tile, square, standsFor));
}

function layOnCursor(tile) {
  withLetter(tile, (standsFor) => draft.target && draft.layOnCursor(tile, standsFor));
}

export function clickRackTile(tile) {
  if (state.isExchanging) tile.marked = !tile.marked;
  else if (draft.target) layOnCursor(tile);
  else state.held = tile === state.held ? null : tile;
}

export function clickSquare({ id: square, title }) {
  if (state.isExchanging) return;
  const laid = draft.tileOn(square);
  if (laid?.letter === JOKER) return layOn(square, laid);
  if (laid) {
    if (draft.cursor) draft.cursor = square;
    return draft.lift(laid);
  }
  const isFree = draft.isFree(square);
  if (title && isFree) notify(title);
  // Whoever chooses a tile, then its square, goes on that way: no cursor takes over.
  if (state.held && isFree) layOn(square, state.held);
  else if (state.usesCursor) draft.pointAt(square);
}

export function type(letter) {
  if (state.isExchanging) return markForExchange(letter);
  const tile = draft.tileFor(letter);
  if (!state.usesCursor) return refuse(gettext("Le curseur est éteint : allumez-le pour écrire au clavier."));
  if (!draft.cursor) return refuse(gettext("Choisissez d’abord une case, d’un clic ou avec les flèches."));
  if (!draft.target) return refuse(gettext("Le mot sort de la grille."));
  if (!tile) return refuse(interpolate(gettext("Il manque %s à votre chevalet."), [letter === JOKER ? gettext("un joker") : letter]));
  if (letter === JOKER) return layOnCursor(tile);
  draft.layOnCursor(tile, tile.letter === JOKER ? letter : null);
  landed(tile);
  byId("board").focus({ preventScroll: true });
}

// Typing a letter once too often takes its tiles back.
function markForExchange(letter) {
  const tiles = draft.tiles.filter((tile) => tile.letter === letter);
  const next = tiles.find((tile) => !tile.marked);
  for (const tile of next ? [next] : tiles) tile.marked = Boolean(next);
  const marked = draft.tiles.filter((tile) => tile.marked).map((tile) => describeTile(tile.letter));
  speak(interpolate(gettext("À changer : %s."), [marked.join(" ; ") || gettext("rien")]));
  byId("rack").focus();
}

export function moveCursor(direction, distance) {
  if (!state.usesCursor || state.isExchanging) return;
  draft.cursor = draft.cursor ? (step(draft.cursor, direction, distance) ?? draft.cursor) : CENTRE;
  byId("board").focus({ preventScroll: true });
}

export function turnCursor() {
  if (!draft.cursor) return;
  draft.pointAt(draft.cursor);
  speak(describeDirection());
}

export function switchCursor() {
  remember("cursor", (state.usesCursor = !state.usesCursor));
  draft.cursor = null;
  notify(state.usesCursor ? gettext("Curseur allumé : choisissez une case, puis vos lettres.") : gettext("Curseur éteint : choisissez une lettre, puis sa case."));
}

export function takeBack() {
  const marked = draft.tiles.findLast((tile) => tile.marked);
  if (marked) marked.marked = false;
  const tile = draft.takeBack();
  if (tile) speak(interpolate(gettext("%s : de retour au chevalet."), [describeTile(tile.letter)]));
}

export function recall() {
  // What was said of these tiles no longer holds.
  if (draft.laid.length) notify(describeTurn());
  if (draft.laid.length) sound("shuffle");
  draft.recall();
  state.held = null;
  speak(describeRack());
}

export function shuffle() {
  draft.shuffle();
  sound("shuffle");
  speak(describeRack());
}

export function nudge(tile, distance) {
  draft.moveInRack(tile, draft.tiles.indexOf(tile) + distance);
  speak(describeRack());
}

export function setExchanging(isExchanging) {
  Object.assign(state, { isExchanging, held: null });
  for (const tile of draft.tiles) tile.marked = false;
}
