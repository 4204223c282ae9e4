// A square is its French name: the row's letter, then the column's number, as in "H8".
export const SIZE = 15;
export const CENTRE = "H8";
const ROWS = "ABCDEFGHIJKLMNO";

export const STEPS = { across: [0, 1], down: [1, 0] };
export const CROSSWISE = { across: "down", down: "across" };

export const rowOf = (square) => ROWS.indexOf(square[0]);
export const columnOf = (square) => Number(square.slice(1)) - 1;

// Returns null past the edge.
export function step(square, direction, distance = 1) {
  const row = rowOf(square) + STEPS[direction][0] * distance;
  const column = columnOf(square) + STEPS[direction][1] * distance;
  return row >= 0 && row < SIZE && column >= 0 && column < SIZE ? ROWS[row] + (column + 1) : null;
}

export function letterAt(rows, square) {
  const letter = square && rows[rowOf(square)][columnOf(square)];
  return letter === "." ? null : letter;
}

export const inReadingOrder = (one, other) => rowOf(one) - rowOf(other) || columnOf(one) - columnOf(other);
