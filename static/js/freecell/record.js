// A game as the engine keeps it: position, counted moves, score, and the line of turns to go back on.
import { FOUNDATION, RULES, cardsHome, isHome, isWon, judge, parsePosition, play, sendHome } from "./rules.js";

export function recordOf(view) {
  return {
    position: parsePosition(view.position),
    moves: view.counted_moves,
    elapsed: view.elapsed,
    hasQuit: view.has_quit,
    opening: view.opening && parsePosition(view.opening),
    line: view.line ?? [],
    cursor: view.cursor ?? 0,
  };
}

export const isOver = ({ position, hasQuit }) => hasQuit || isWon(position);

export function scoreOf({ position, moves, elapsed }) {
  const seconds = Math.max(elapsed, moves);
  if (isWon(position)) return Math.max(RULES.leastWinPoints, RULES.winPoints - RULES.pointsAMove * moves - seconds);
  return Math.max(0, RULES.pointsACard * cardsHome(position) - Math.min(RULES.mostDeducted, moves + Math.floor(seconds / 60)));
}

// The command must be legal.
export function apply(record, command, elapsed = record.elapsed) {
  if (command === "quit") return { ...record, hasQuit: true, position: sendHome(record.position, { onlySafe: false }) };
  if (command.startsWith("goto")) return goTo(record, Number(command.slice(5)));
  const { position, moves, line, cursor } = record;
  const isFree = command[1] === FOUNDATION || isHome(sendHome(position), judge(position, command).cards[0]);
  const next = play(position, command);
  return {
    ...record,
    ...(isFree ? {} : { moves: moves + 1, elapsed }),
    position: command.endsWith("+") ? sendHome(next) : next,
    line: [...line.slice(0, cursor), command],
    cursor: cursor + 1,
  };
}

function goTo(record, cursor) {
  const start = { ...record, position: record.opening, moves: 0, hasQuit: false, cursor: 0 };
  return { ...record.line.slice(0, cursor).reduce((soFar, turn) => apply(soFar, turn), start), line: record.line };
}
