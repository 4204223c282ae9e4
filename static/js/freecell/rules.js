// The engine's rules again, so that a move shows at once. The tests hold the two together.
// A card is "7D"; a position is { piles, home } and is never changed; a move is "72" or "72v3".
export const COLUMNS = [..."12345678"];
export const CELLS = [..."abcd"];
export const SUITS = [..."CDHS"];
export const FOUNDATION = "h";
export const RULES = JSON.parse(document.getElementById("rules").textContent);
const RANKS = "A23456789TJQK";

export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;
export const cardOf = (rank, suit) => RANKS[rank - 1] + suit;
const isRed = (card) => "DH".includes(card[1]);
const fitsOn = (card, other) => rankOf(card) + 1 === rankOf(other) && isRed(card) !== isRed(other);

export function parsePosition(text) {
  const [home, cells, ...columns] = text.split("/").map((part) => part.split(" ").filter(Boolean));
  const piles = [...cells.map((card) => (card === "--" ? [] : [card])), ...columns];
  return {
    piles: Object.fromEntries([...CELLS, ...COLUMNS].map((name, index) => [name, piles[index]])),
    home: Object.fromEntries(SUITS.map((suit, index) => [suit, Number(home[index])])),
  };
}

export function textOf({ piles, home }) {
  const parts = [SUITS.map((suit) => home[suit]), CELLS.map((name) => piles[name][0] ?? "--"), ...COLUMNS.map((name) => piles[name])];
  return parts.map((part) => part.join(" ")).join("/");
}

export const cardsHome = ({ home }) => SUITS.reduce((sum, suit) => sum + home[suit], 0);
export const isWon = (position) => cardsHome(position) === 52;
export const isHome = ({ home }, card) => rankOf(card) <= home[card[1]];
export const pileOf = ({ piles }, card) => Object.keys(piles).find((name) => piles[name].includes(card)) ?? FOUNDATION;

// The destination does not count.
export function runLimit({ piles }, onto = null) {
  const empty = (names) => names.filter((name) => name !== onto && piles[name].length === 0).length;
  return RULES.runLimits[empty(CELLS)][empty(COLUMNS)];
}

export function finalRun(pile) {
  let start = pile.length - 1;
  while (start > 0 && fitsOn(pile[start], pile[start - 1])) start--;
  return pile.slice(Math.max(0, start));
}

// Returns the move that takes this card, and those that lie on it, to a pile.
export function moveOf(position, card, destination) {
  const source = pileOf(position, card);
  const count = source === FOUNDATION ? 1 : position.piles[source].length - position.piles[source].indexOf(card);
  return source + destination + (count > 1 ? `v${Math.min(count, 13).toString(16)}` : "");
}

// Returns { cards } that the move carries, or { error } with a code and its details.
export function judge(position, move) {
  const [source, destination] = move;
  const given = move[2] === "v" ? parseInt(move[3], 16) : null;
  const refused = (code, details) => ({ error: { code, ...details } });
  if (source === FOUNDATION) return refused("foundation_is_final");
  const run = finalRun(position.piles[source]);
  if (run.length === 0) return refused("nothing_to_move");
  if (source === destination) return refused("same_pile");

  if (!COLUMNS.includes(destination)) {
    const card = run.at(-1);
    if (given > 1) return refused("one_card_only");
    if (destination !== FOUNDATION) return position.piles[destination].length ? refused("cell_taken") : { cards: [card] };
    const awaited = cardOf(position.home[card[1]] + 1, card[1]);
    return card === awaited ? { cards: [card] } : refused("not_next_on_foundation", { card: awaited });
  }

  const onto = position.piles[destination].at(-1);
  const fitting = onto ? run.findIndex((card) => fitsOn(card, onto)) : -1;
  const length = given ?? (fitting < 0 ? 1 : run.length - fitting);
  if (length > run.length) return refused("not_a_run");
  const cards = run.slice(-length);
  if (onto && !fitsOn(cards[0], onto)) return refused("does_not_fit", { card: cards[0], onto });
  const limit = runLimit(position, destination);
  return length > limit ? refused("run_too_long", { length, limit }) : { cards };
}

// The move must be legal.
export function play(position, move) {
  const [source, destination] = move;
  const { cards } = judge(position, move);
  const piles = { ...position.piles, [source]: position.piles[source].slice(0, -cards.length) };
  if (destination === FOUNDATION) return { piles, home: { ...position.home, [cards[0][1]]: rankOf(cards[0]) } };
  return { piles: { ...piles, [destination]: [...piles[destination], ...cards] }, home: position.home };
}

export function nextMoveHome({ piles, home }, { onlySafe }) {
  const isSafe = (card) => rankOf(card) <= 2 || [...(isRed(card) ? "CS" : "DH")].every((suit) => home[suit] >= rankOf(card) - 1);
  const mayGo = (card) => card && home[card[1]] === rankOf(card) - 1 && (!onlySafe || isSafe(card));
  const source = [...CELLS, ...COLUMNS].find((name) => mayGo(piles[name].at(-1)));
  return source && source + FOUNDATION;
}

export function sendHome(position, options = { onlySafe: true }) {
  for (let move; (move = nextMoveHome(position, options)); ) position = play(position, move);
  return position;
}

export function isStuck(position) {
  const piles = [...COLUMNS, ...CELLS];
  const canMove = (source) => [FOUNDATION, ...piles].some((destination) => judge(position, source + destination).cards);
  return !isWon(position) && !piles.some(canMove);
}
