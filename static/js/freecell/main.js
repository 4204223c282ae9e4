// FreeCell's controls: click a card, then where it goes.
import { connect } from "../connection.js";
import { asClock, everyTick, setText } from "../countdown.js";
import { ask, notify, refuse } from "../dialogs.js";
import { sound } from "../sound.js";

const CELLS = ["a", "b", "c", "d"];
const FOUNDATION = "h";
const piles = document.getElementById("piles");
const quit = document.getElementById("quit");

let view;
let selected = null;
let stopClock = () => {};
// What a quick player does while the last move is on its way.
const waiting = [];

const connection = connect({
  view(next) {
    if (view && next.number > view.number) sound(next.is_won ? "win" : "paper");
    view = next;
    select(view.is_over || !pileOf(selected) ? null : selected);
    quit.hidden = view.is_over;
    notify(view.is_stuck ? gettext("Plus aucun coup n’est possible : Quitter vous donnera votre score.") : "");
    runClock();
    catchUp();
  },
  refusal({ message }) {
    refuse(message);
    catchUp();
  },
});

function runClock() {
  stopClock();
  stopClock = everyTick((elapsed) => {
    const seconds = view.seconds + (view.is_over ? 0 : Math.floor(elapsed / 1000));
    setText(document.getElementById("time"), asClock(seconds));
  });
}

function inTurn(action) {
  waiting.push(action);
  catchUp();
}

function catchUp() {
  while (waiting.length && !connection.isWaiting && !view.is_over) waiting.shift()();
}

const pileOf = (card) => Object.keys(view.piles).find((name) => view.piles[name].includes(card));

function select(card) {
  selected = card;
  for (const button of piles.querySelectorAll("[data-card]")) {
    button.setAttribute("aria-pressed", button.dataset.card === card);
  }
}

function move(card, destination) {
  const source = pileOf(card);
  select(null);
  if (!source) return;
  const count = view.piles[source].length - view.piles[source].indexOf(card);
  connection.send(source + destination + (count > 1 ? `v${Math.min(count, 13).toString(16)}` : ""));
}

function click(pile, card) {
  if (selected && pileOf(selected) !== pile) move(selected, pile);
  else select(card !== selected && pileOf(card) ? card : null);
}

function sendToCell(card) {
  const cell = CELLS.find((name) => view.piles[name].length === 0);
  select(null);
  if (cell) move(card, cell);
  else refuse(gettext("Aucune cellule n’est libre."));
}

function onCards(type, handle) {
  piles.addEventListener(type, (event) => {
    const pile = event.target.closest("[data-pile]")?.dataset.pile;
    const card = event.target.closest("[data-card]")?.dataset.card;
    if (!pile) return;
    event.preventDefault();
    inTurn(() => handle(pile, card, event));
  });
}

onCards("click", (pile, card, event) => {
  // The first click of a double click has just selected the card.
  if (event.detail === 2 && card && card === selected && !CELLS.includes(pile)) sendToCell(card);
  else if (event.detail < 3 || selected) click(pile, card);
});
onCards("contextmenu", (pile, card) => card && move(card, FOUNDATION));

quit.addEventListener("click", () => {
  const question = gettext("Quitter la partie ? Les cartes qui le peuvent monteront, puis vous aurez votre score.");
  ask(question, gettext("Oui, quitter"), () => inTurn(() => connection.send("quit")));
});
