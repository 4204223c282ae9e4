// Mouse and finger: tap then tap, double tap, right click and drag all work, with no setting.
import { isSecondTap, watchDrags } from "../drag.js";
import { CELLS, COLUMNS, FOUNDATION, SUITS, pileOf } from "./rules.js";
import { carry, pileElement, piles, show, slotOf } from "./table.js";

function overlap(one, other) {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, width) * Math.max(0, height);
}

function allowDragging(game, hand) {
  watchDrags(piles, (target, press) => {
    const card = target.closest("[data-card]")?.dataset.card;
    const cards = card && game.isOpen && hand.liftable(card);
    if (!cards) return null;
    const position = game.position;
    const offset = (event) => [event.clientX - press.clientX, event.clientY - press.clientY];
    hand.select(card);

    // The card may land anywhere on a pile. Between two, it goes to the one that takes it.
    function destination(event) {
      const [{ left, top, width }, [x, y]] = [slotOf(card).getBoundingClientRect(), offset(event)];
      const held = new DOMRect(left + x, top + y, width, width * 1.2);
      const covered = [...COLUMNS, ...CELLS, ...SUITS]
        .map((name) => [SUITS.includes(name) ? FOUNDATION : name, overlap(held, pileElement(name).getBoundingClientRect())])
        .filter(([, area]) => area > (width * width) / 10)
        .sort(([, one], [, other]) => other - one)
        .map(([name]) => name);
      if (covered[0] === pileOf(position, card)) return null;
      const open = hand.destinationsOf(card);
      return covered.find((name) => open.includes(name)) ?? covered[0];
    }

    return {
      move: (event) => game.position === position && carry(cards, ...offset(event)),
      drop(event) {
        const pile = game.position === position && game.isOpen && destination(event);
        if (pile) hand.send(card, pile);
      },
      end() {
        hand.select(null);
        show(game.position);
      },
    };
  });
}

export function listenToPointer(game, hand) {
  let last = { timeStamp: -Infinity };
  allowDragging(game, hand);

  piles.addEventListener("click", ({ target, detail, timeStamp, clientX, clientY }) => {
    const pile = target.closest("[data-pile]")?.dataset.pile;
    const card = target.closest("[data-card]")?.dataset.card;
    if (!game.isOpen) return;
    if (!pile) return hand.select(null);
    const isAgain = detail > 0 && isSecondTap(last, { timeStamp, clientX, clientY });
    const isDouble = isAgain && card && card === last.card && !last.hasMoved;
    // The third tap of a triple falls on whatever the double has just uncovered.
    const isSurplus = isAgain && last.isDouble;
    if (isDouble) hand.sendToCell(card);
    const hasMoved = isDouble || (!isSurplus && hand.press(pile, card));
    last = { card, timeStamp, clientX, clientY, hasMoved, isDouble };
  });

  piles.addEventListener("contextmenu", (event) => {
    const card = event.target.closest("[data-card]")?.dataset.card;
    if (!card) return;
    event.preventDefault();
    // A finger that lingers is about to drag, not asking for the foundation.
    if (game.isOpen && event.pointerType !== "touch") hand.send(card, FOUNDATION);
  });
}
