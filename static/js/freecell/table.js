// The cards on the page. Each goes to its new pile at once, then slides there from where it was seen.
import "../measure.js";
import { FOUNDATION, SUITS, cardOf, rankOf } from "./rules.js";

const SLIDE_MS = 180;
const CASCADE_MS = 1100;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export const piles = document.getElementById("piles");
export const slotOf = (card) => document.getElementById(`card-${card}`);
export const faceOf = (card) => slotOf(card).firstElementChild;
// A foundation goes by its suit here.
export const pileElement = (name) => document.getElementById(`pile-${name}`);
export const pileFor = (destination, card) => pileElement(destination === FOUNDATION ? card[1] : destination);

function layoutOf({ piles: cards, home }) {
  const foundation = (suit) => Array.from({ length: home[suit] }, (_, index) => cardOf(index + 1, suit));
  return Object.entries({ ...cards, ...Object.fromEntries(SUITS.map((suit) => [suit, foundation(suit)])) });
}

// Cards that were being carried slide too, back to their pile if they have no new one.
export function show(position) {
  const layout = layoutOf(position);
  const isAstray = (card, pile, index) => pile.children[index + 1] !== slotOf(card) || faceOf(card).matches(".carried");
  const travellers = layout.flatMap(([name, cards]) => cards.filter((card, index) => isAstray(card, pileElement(name), index)));
  const flights = travellers.map((card) => ({
    card,
    from: faceOf(card).getBoundingClientRect(),
    depth: [...slotOf(card).parentElement.children].indexOf(slotOf(card)),
    // What the player holds leaves first; what auto-play takes follows.
    waits: position.home[card[1]] >= rankOf(card) && !faceOf(card).matches(".carried"),
  }));
  const focused = document.activeElement;
  for (const card of travellers) settle(faceOf(card));
  for (const [name, cards] of layout) {
    const pile = pileElement(name);
    pile.append(...cards.filter((card) => travellers.includes(card)).map(slotOf));
    pile.style.setProperty("--count", cards.length);
  }
  if (focused !== document.activeElement && piles.contains(focused)) focused.focus({ preventScroll: true });
  if (!prefersStillness.matches) fly(flights);
}

function settle(face) {
  for (const animation of face.getAnimations()) animation.cancel();
  face.classList.remove("carried");
  face.style.transform = "";
}

function fly(flights) {
  const queue = flights.filter(({ waits }) => waits).sort((one, other) => rankOf(one.card) - rankOf(other.card));
  const gap = Math.min(70, CASCADE_MS / queue.length);
  const arrivals = flights.map(({ card }) => slotOf(card).getBoundingClientRect());
  for (const [index, flight] of flights.entries()) {
    const { card, from, depth } = flight;
    const timing = { duration: SLIDE_MS, delay: gap * Math.max(0, queue.indexOf(flight)), fill: "backwards" };
    const start = `translate(${from.left - arrivals[index].left}px, ${from.top - arrivals[index].top}px)`;
    faceOf(card).animate({ transform: [start, "none"] }, { ...timing, easing: "ease-out" });
    // Apart from the slide, which the compositor can then run by itself.
    faceOf(card).animate({ zIndex: [100 + depth, 200 + depth] }, timing);
  }
}

export function carry(cards, x, y) {
  for (const face of cards.map(faceOf)) {
    if (!face.matches(".carried")) settle(face);
    face.classList.add("carried");
    face.style.transform = `translate(${x}px, ${y}px)`;
  }
}

export function mark(className, elements) {
  for (const element of piles.querySelectorAll(`.${className}`)) element.classList.remove(className);
  for (const element of elements) element.classList.add(className);
}

// The whole deck leaves its foundations for a ring, and comes back.
export async function celebrate() {
  if (prefersStillness.matches) return;
  document.getElementById("game").classList.add("celebrating");
  await Promise.allSettled(piles.getAnimations({ subtree: true }).map(({ finished }) => finished));
  const table = piles.getBoundingClientRect();
  const slots = [...piles.querySelectorAll(".slot")];
  const boxes = slots.map((slot) => slot.getBoundingClientRect());
  for (const [index, box] of boxes.entries()) {
    const radius = (Math.min(table.width, table.height) - box.height * 1.2) / 2;
    const at = (turns) => {
      const angle = 2 * Math.PI * turns;
      const x = table.left + (table.width - box.width) / 2 + radius * Math.sin(angle) - box.left;
      const y = table.top + (table.height - box.height) / 2 - radius * Math.cos(angle) - box.top;
      return `translate(${x}px, ${y}px) rotate(${turns}turn)`;
    };
    const ring = [0, 1, 2, 3, 4, 5].map((step) => at(index / boxes.length + step / 24));
    slots[index].firstElementChild.animate({ transform: ["none", ...ring, "none"] }, { duration: 3600, delay: index * 12 });
  }
}
