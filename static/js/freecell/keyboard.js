// The table is one stop for Tab. Arrows go from card to card, and a pile's key takes or lays there.
import { speak } from "../dialogs.js";
import { CELLS, COLUMNS, FOUNDATION, SUITS, finalRun, pileOf } from "./rules.js";
import { pileElement, piles } from "./table.js";
import { describePile, nameOf } from "./wording.js";

const TOP_ROW = [...CELLS, ...SUITS];

function stopsOf(name) {
  const [place, ...slots] = pileElement(name).children;
  if (slots.length === 0) return [place];
  return COLUMNS.includes(name) ? slots : [slots.at(-1)];
}

function neighbour(stop, key) {
  const name = stop.parentElement.id.replace("pile-", "");
  const row = COLUMNS.includes(name) ? COLUMNS : TOP_ROW;
  const [at, stops] = [row.indexOf(name), stopsOf(name)];
  if (key === "ArrowUp") return stops[stops.indexOf(stop) - 1] ?? stopsOf(TOP_ROW[at])[0];
  if (key === "ArrowDown") return row === TOP_ROW ? stopsOf(COLUMNS[at]).at(-1) : (stops[stops.indexOf(stop) + 1] ?? stop);
  return stopsOf(row.at((at + (key === "ArrowLeft" ? -1 : 1)) % row.length)).at(-1);
}

// The stop may have been covered or hidden by a move.
export function keepTabStop() {
  const stop = piles.querySelector("[tabindex='0']");
  const stops = stopsOf(stop?.parentElement.id.replace("pile-", "") ?? COLUMNS[0]);
  if (stops.includes(stop)) return;
  const hadFocus = stop === document.activeElement || (stop && document.activeElement === document.body);
  if (stop) stop.tabIndex = -1;
  stops.at(-1).tabIndex = 0;
  if (hadFocus) stops.at(-1).focus({ preventScroll: true });
}

function pileNamedBy({ key, code }) {
  // By the key's place too, since AZERTY's digits need Shift.
  const name = /^Digit[1-8]$/.test(code) ? code.at(-1) : key.toLowerCase();
  if (name === "f") return FOUNDATION;
  return [...COLUMNS, ...CELLS].includes(name) ? name : null;
}

export function listenToKeys(game, hand, shortcuts = {}) {
  function pressPile(name) {
    const { position } = game;
    if (hand.selected && pileOf(position, hand.selected) !== name) return hand.send(hand.selected, name);
    if (name === FOUNDATION) return speak(SUITS.map((suit) => stopsOf(suit)[0].getAttribute("aria-label")).join(", "));
    const run = finalRun(position.piles[name]);
    hand.take(hand.selected ? run[run.indexOf(hand.selected) - 1] : run.at(-1));
    const taken = hand.selected ? interpolate(gettext("En main : %s."), [nameOf(hand.selected)]) : "";
    speak(`${describePile(position, name)} ${taken}`);
  }

  piles.addEventListener("focusin", ({ target }) => {
    piles.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    target.tabIndex = 0;
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isShortcut = (event.ctrlKey || event.metaKey) && (event.shiftKey || !["z", "y"].includes(key.toLowerCase()));
    if (isShortcut || event.altKey || document.querySelector("dialog[open]") || target.matches("input")) return;
    if (key.startsWith("Arrow")) {
      const stop = piles.querySelector("[tabindex='0']");
      (piles.contains(target) ? neighbour(stop, key) : stop).focus();
    } else if (!game.isOpen) return;
    else if (pileNamedBy(event)) pressPile(pileNamedBy(event));
    else if (key === "Escape") hand.select(null);
    else if (key.toLowerCase() in shortcuts) shortcuts[key.toLowerCase()]();
    else return;
    event.preventDefault();
  });
  keepTabStop();
}
