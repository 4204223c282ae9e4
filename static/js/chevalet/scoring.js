// The score of the word being laid. The tests hold it to the engine's.
import { CENTRE, CROSSWISE, columnOf, letterAt, rowOf, step } from "./squares.js";

// `laid` maps squares to letters, lower case for a joker. Returns null if they make no play.
export function scoreOf(rows, laid, rules) {
  const squares = Object.keys(laid);
  if (squares.length === 0) return null;
  const at = (square) => laid[square] ?? letterAt(rows, square);

  function wordThrough(square, direction) {
    while (at(step(square, direction, -1))) square = step(square, direction, -1);
    const word = [];
    for (; at(square); square = step(square, direction)) word.push(square);
    return word;
  }

  function valueOf(word) {
    let [points, multiplier] = [0, 1];
    for (const square of word) {
      const [letterFactor, wordFactor] = square in laid ? rules.premiums[rowOf(square)][columnOf(square)] : [1, 1];
      points += (rules.values[at(square)] ?? 0) * letterFactor;
      multiplier *= wordFactor;
    }
    return points * multiplier;
  }

  const direction = ["across", "down"].find((way) => {
    const word = wordThrough(squares[0], way);
    return word.length > 1 && squares.every((square) => word.includes(square));
  });
  if (!direction) return null;
  const crossWords = squares.map((square) => wordThrough(square, CROSSWISE[direction]));
  const words = [wordThrough(squares[0], direction), ...crossWords.filter((word) => word.length > 1)];
  const isAnchored = CENTRE in laid || words.flat().some((square) => !(square in laid));
  if (!isAnchored) return null;
  const bonus = squares.length === rules.rackSize ? rules.fullRackBonus : 0;
  return words.reduce((sum, word) => sum + valueOf(word), bonus);
}
