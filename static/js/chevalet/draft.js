// The player's own tiles, and the cursor: all that the page knows and the server does not.
import { CROSSWISE, inReadingOrder, letterAt, step } from "./squares.js";

export const JOKER = "?";

// The letters that a `lay` command lays, by square.
export const tilesOf = (command) => Object.fromEntries(command.split(" ").slice(1).map((entry) => entry.split("=")));

export class Draft {
  rows = [];
  // In the rack's order. A laid tile has a square, and a laid joker the letter that it stands for.
  tiles = [];
  cursor = null;
  direction = "across";
  #layings = 0;

  get laid() {
    return this.tiles.filter((tile) => tile.square).sort((one, other) => one.laidAt - other.laidAt);
  }

  get letters() {
    const letterOf = (tile) => (tile.letter === JOKER ? tile.standsFor.toLowerCase() : tile.letter);
    return Object.fromEntries(this.laid.map((tile) => [tile.square, letterOf(tile)]));
  }

  get command() {
    const { letters } = this;
    const squares = Object.keys(letters).sort(inReadingOrder);
    return ["lay", ...squares.map((square) => `${square}=${letters[square]}`)].join(" ");
  }

  tileOn(square) {
    return this.tiles.find((tile) => tile.square === square);
  }

  isFree(square) {
    return !letterAt(this.rows, square) && !this.tileOn(square);
  }

  get order() {
    return this.tiles.map((tile) => tile.letter).join("");
  }

  // Takes in the server's board and rack, and keeps the player's arrangement.
  update(rows, rack) {
    this.rows = rows;
    const drawn = [...rack];
    // Of two like tiles, the one that was laid or marked is the one that has gone.
    const isSpent = (tile) => Boolean(tile.square || tile.marked);
    const kept = [];
    for (const tile of [...this.tiles].sort((one, other) => isSpent(one) - isSpent(other))) {
      if (!drawn.includes(tile.letter)) continue;
      drawn.splice(drawn.indexOf(tile.letter), 1);
      kept.push(tile);
    }
    this.tiles = [...this.tiles.filter((tile) => kept.includes(tile)), ...drawn.map((letter) => ({ letter }))];
    for (const tile of this.laid) if (letterAt(rows, tile.square)) this.lift(tile);
  }

  // Puts the tiles in this order of letters, as far as it goes.
  arrange(order) {
    const rest = [...this.tiles];
    const take = (letter) => {
      const index = rest.findIndex((tile) => tile.letter === letter);
      return index < 0 ? [] : rest.splice(index, 1);
    };
    this.tiles = [...[...order].flatMap(take), ...rest];
  }

  moveInRack(tile, index) {
    this.tiles.splice(this.tiles.indexOf(tile), 1);
    this.tiles.splice(Math.max(0, index), 0, tile);
  }

  shuffle() {
    const before = this.order;
    // A shuffle that changes nothing would look broken.
    while (this.order === before && new Set(before).size > 1) {
      const drawn = this.tiles.map((tile) => [Math.random(), tile]);
      this.tiles = drawn.sort(([one], [other]) => one - other).map(([, tile]) => tile);
    }
  }

  lay(tile, square, standsFor = tile.standsFor) {
    Object.assign(tile, { square, standsFor, laidAt: ++this.#layings });
  }

  // Lays the tiles of a command, as "lay H8=O H9=u", instead of any others.
  layCommand(command) {
    this.recall();
    for (const [square, letter] of Object.entries(tilesOf(command))) {
      const standsFor = letter === letter.toUpperCase() ? null : letter.toUpperCase();
      this.lay(this.tileFor(standsFor ? JOKER : letter), square, standsFor);
    }
  }

  lift(tile) {
    Object.assign(tile, { square: null, standsFor: null });
  }

  recall() {
    const [first] = this.laid;
    if (first && this.cursor) this.cursor = first.square;
    for (const tile of this.laid) this.lift(tile);
  }

  pointAt(square) {
    if (square === this.cursor) this.direction = CROSSWISE[this.direction];
    this.cursor = square;
  }

  // Where the next tile lands: on the cursor, or past the tiles that lie there.
  get target() {
    let square = this.cursor;
    while (square && !this.isFree(square)) square = step(square, this.direction);
    return square;
  }

  layOnCursor(tile, standsFor) {
    const square = this.target;
    this.lay(tile, square, standsFor);
    this.cursor = square;
    this.cursor = this.target ?? square;
  }

  // The real letter if the rack has it, or else a joker.
  tileFor(letter) {
    const onRack = (wanted) => this.tiles.find((tile) => !tile.square && tile.letter === wanted);
    return onRack(letter) ?? onRack(JOKER);
  }

  takeBack() {
    const last = this.laid.at(-1);
    if (last && this.cursor) this.cursor = last.square;
    if (last) this.lift(last);
    return last;
  }
}
