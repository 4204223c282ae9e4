// The card in the player's hand, however they took it, and the moves that they try with it.
import { notify, refuse, speak } from "../dialogs.js";
import { CELLS, COLUMNS, FOUNDATION, finalRun, judge, moveOf, pileOf } from "./rules.js";
import { mark, pileFor, piles, show, slotOf } from "./table.js";
import { explain } from "./wording.js";

// `game` has `position`, `isOpen` and `play(move)`.
export function handFor(game) {
  let selected = null;

  function select(card) {
    selected = card;
    for (const slot of piles.querySelectorAll("[aria-pressed]")) slot.removeAttribute("aria-pressed");
    if (card) slotOf(card).setAttribute("aria-pressed", true);
    mark("open", card ? destinationsOf(card).map((destination) => pileFor(destination, card)) : []);
  }

  function destinationsOf(card) {
    const isLegal = (destination) => judge(game.position, moveOf(game.position, card, destination)).cards?.[0] === card;
    return [FOUNDATION, ...COLUMNS, ...CELLS].filter(isLegal);
  }

  // Returns the cards that would lift with this one, or says why none can.
  function liftable(card) {
    const source = pileOf(game.position, card);
    const run = source === FOUNDATION ? [] : finalRun(game.position.piles[source]);
    if (run.includes(card)) return run.slice(run.indexOf(card));
    refuse(explain({ code: source === FOUNDATION ? "foundation_is_final" : "not_a_run" }));
    return null;
  }

  function take(card) {
    select(card && liftable(card) ? card : null);
    if (selected) notify();
  }

  function attempt(move) {
    const { error } = judge(game.position, move);
    select(null);
    if (error) refuse(explain(error));
    else game.play(move);
    show(game.position);
    return !error;
  }

  const send = (card, destination) => attempt(moveOf(game.position, card, destination));

  function sendToCell(card) {
    const cell = CELLS.find((name) => game.position.piles[name].length === 0);
    select(null);
    if (CELLS.includes(pileOf(game.position, card))) refuse(gettext("Cette carte est déjà dans une cellule."));
    else if (cell) send(card, cell);
    else refuse(gettext("Aucune cellule n’est libre."));
  }

  // A press on a pile, and perhaps on one of its cards. Returns whether a move was played.
  function press(pile, card) {
    if (selected && pileOf(game.position, selected) !== pile) return send(selected, pile);
    if (selected && (card === selected || !card)) speak(gettext("Carte reposée."));
    take(card === selected ? null : card);
    return false;
  }

  return {
    get selected() {
      return selected;
    },
    select,
    take,
    liftable,
    destinationsOf,
    send,
    sendToCell,
    press,
  };
}
