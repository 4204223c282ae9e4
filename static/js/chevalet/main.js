// Chevalet's controls.
import { connect } from "../connection.js";
import { ask, choose, dismissDialogs, notify, refuse } from "../dialogs.js";
import { runClocks } from "./clocks.js";
import { Draft, JOKER } from "./draft.js";
import { listenToKeys } from "./keyboard.js";
import { drawBoard, drawRack, markLastPlay } from "./render.js";
import { scoreOf } from "./scoring.js";
import { CENTRE, step } from "./squares.js";

const byId = (id) => document.getElementById(id);
const rules = JSON.parse(byId("rules").textContent);
const draft = new Draft();

let view;
let usesCursor = true;
let isExchanging = false;
// A tile that waits for a click on a square.
let held = null;

const isMyTurn = () => view.to_move === view.seat;
const isPlaying = () => view.status === "playing";

const connection = connect({
  onView(next, previous) {
    view = next;
    draft.update(view.rows, view.rack);
    if (view.number !== previous?.number || view.status !== previous.status) beginTurn();
    markLastPlay(view.moves.at(-1));
    runClocks(view);
    draw();
  },
  onRefusal: refuse,
});

function beginTurn() {
  const last = view.moves.at(-1);
  dismissDialogs();
  setExchanging(false);
  if (view.is_over || last?.seat === view.seat) {
    draft.recall();
    draft.cursor = null;
  }
  if (!isPlaying()) notify();
  else if (isMyTurn()) notify(gettext("À vous de jouer."));
  else if (last?.act === "timeout") refuse(gettext("Temps écoulé : vous passez. Au prochain retard, la partie est perdue."));
  else notify(interpolate(gettext("%s réfléchit…"), [view.seats[view.to_move].name]));
}

function draw() {
  drawBoard(draft, rules.values);
  drawRack(draft, rules.values, held);
  const score = scoreOf(draft.rows, draft.letters, rules);
  byId("pending-score").value = score === null ? "" : `+${score}`;
  for (const id of ["play", "pass", "exchange"]) byId(id).disabled = !isMyTurn();
  byId("turn-buttons").hidden = isExchanging;
  byId("exchange-buttons").hidden = !isExchanging;
  byId("cursor-switch").setAttribute("aria-pressed", usesCursor);
  byId("leave").hidden = !isPlaying();
  byId("leave").textContent = view.can_call_off ? gettext("Annuler la partie") : gettext("Abandonner");
}

// Every control changes the draft, and the page follows in the same frame.
const drawn = (action) => (...values) => {
  const pending = action(...values);
  draw();
  pending?.then?.(draw);
};

function setExchanging(wanted) {
  isExchanging = wanted;
  held = null;
  for (const tile of draft.tiles) tile.marked = false;
}

async function layChosen(tile, square) {
  const standsFor = tile.letter === JOKER ? await choose(byId("joker-picker")) : null;
  if (standsFor === "") return;
  if (square) draft.lay(tile, square, standsFor);
  else draft.layOnCursor(tile, standsFor);
  byId("board").focus();
}

function clickTile(tile) {
  if (isExchanging) tile.marked = !tile.marked;
  else if (draft.target) return layChosen(tile);
  else held = tile === held ? null : tile;
}

function clickSquare({ id: square, title }) {
  if (isExchanging) return;
  const [tile, laid] = [held, draft.tileOn(square)];
  if (laid) return draft.lift(laid);
  if (title && draft.isFree(square)) notify(title);
  if (usesCursor) draft.pointAt(square);
  if (!tile || !draft.isFree(square)) return;
  held = null;
  return layChosen(tile, usesCursor ? null : square);
}

function type(letter) {
  if (isExchanging) {
    const tile = draft.tiles.find((each) => each.letter === letter && !each.marked);
    if (tile) tile.marked = true;
    return;
  }
  const tile = draft.tileFor(letter);
  if (!draft.cursor) return refuse(gettext("Choisissez d’abord une case avec le curseur."));
  if (!draft.target) return refuse(gettext("Le mot sort de la grille."));
  if (!tile) return refuse(interpolate(gettext("Il manque %s à votre chevalet."), [letter]));
  held = null;
  draft.layOnCursor(tile, letter);
  byId("board").focus();
}

function moveCursor(direction, distance) {
  if (!usesCursor) return;
  draft.cursor = draft.cursor ? (step(draft.cursor, direction, distance) ?? draft.cursor) : CENTRE;
  byId("board").focus();
}

function play() {
  const marked = draft.tiles.filter((tile) => tile.marked).map((tile) => tile.letter);
  connection.send(isExchanging ? `exchange ${marked.sort().join("")}` : draft.command);
}

function startExchange() {
  if (!view.can_exchange) {
    const reason = gettext("Pour changer, il faut au moins 7 lettres dans le sac ; il en reste %s.");
    return refuse(interpolate(reason, [view.bag_count]));
  }
  draft.recall();
  draft.cursor = null;
  setExchanging(true);
  notify(gettext("Choisissez les lettres à changer."));
}

async function pass() {
  if (await ask(gettext("Passer votre tour ?"), gettext("Oui, je passe"))) connection.send("pass");
}

async function leave() {
  const [question, yes, command] = view.can_call_off
    ? [gettext("Annuler la partie ? Elle n’aura pas de résultat."), gettext("Oui, j’annule"), "call-off"]
    : [gettext("Abandonner la partie ?"), gettext("Oui, j’abandonne"), "resign"];
  if (await ask(question, yes)) connection.send(command);
}

function switchCursor() {
  usesCursor = !usesCursor;
  draft.cursor = null;
}

const recall = () => (isExchanging ? setExchanging(false) : draft.recall());

const buttons = {
  play,
  pass,
  leave,
  recall,
  exchange: startExchange,
  "send-exchange": play,
  "cancel-exchange": beginTurn,
  "cursor-switch": switchCursor,
};
for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", drawn(action));

byId("rack").addEventListener("click", ({ target }) => {
  const tile = draft.tiles[[...byId("rack").children].indexOf(target.closest(".tile"))];
  if (tile && isPlaying()) drawn(clickTile)(tile);
});

byId("board").addEventListener("click", ({ target }) => {
  const square = target.closest(".square");
  if (square && isPlaying()) drawn(clickSquare)(square);
});

listenToKeys({
  isListening: isPlaying,
  type: drawn(type),
  moveCursor: drawn(moveCursor),
  turnCursor: drawn(() => draft.pointAt(draft.cursor)),
  takeBack: drawn(() => draft.takeBack()),
  recall: drawn(recall),
  play,
});
