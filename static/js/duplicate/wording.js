// A player's own turn, in words.
import { asClock } from "../countdown.js";
import { asScore, points } from "../chevalet/narration.js";
import { fill } from "./summary.js";

const asTime = (ms) => asClock(Math.round(ms / 1000));

export const describeTop = ({ top }) => fill(gettext("Le top : %(word)s en %(coordinates)s, %(points)s."), { ...top, points: points(top.score) });

export function describeVerdict({ me: { last, first_turn: firstTurn }, top }) {
  if (!last) return firstTurn > top.number ? gettext("Vous jouez à partir du prochain tour.") : gettext("Vous n’avez pas posé de coup : zéro.");
  const values = { ...last, points: points(last.points), gap: top.score - last.points, time: asTime(last.time_ms) };
  if (last.time_ms !== null) return fill(gettext("Trouvé en %(time)s, avec %(word)s."), values);
  if (last.points !== last.score) return fill(gettext("%(word)s forme un mot inconnu : zéro."), values);
  if (last.is_top) return fill(gettext("Bravo ! Votre coup : %(word)s, %(points)s."), values);
  return fill(gettext("Votre coup : %(word)s, %(points)s (−%(gap)s)."), values);
}

export function describeSum({ me, tops_total: tops }) {
  if (me.topping) return fill(gettext("Temps total : %(time)s."), { time: asTime(me.topping.time_ms) });
  const gap = me.total - tops;
  return fill(gettext("Total : %(total)s sur %(tops)s (%(gap)s)."), { total: me.total, tops, gap: gap > 0 ? `+${gap}` : gap ? asScore(gap) : gettext("top") });
}

export function describeHeld({ me: { held, topping } }, before) {
  const values = { ...held, points: points(held.score), before: before?.word };
  if (topping) return fill(gettext("%(word)s, %(points)s : il y a mieux."), values);
  if (before?.score > held.score) return fill(gettext("%(word)s est retenu, mais %(before)s valait plus."), values);
  return fill(gettext("%(word)s est retenu, pour %(points)s. Vous pouvez encore en changer."), values);
}

export function describeClues({ score, length, coordinates, word }) {
  const parts = [word, score && points(score), !word && length && fill(gettext("%(length)s lettres"), { length })];
  if (coordinates) {
    const across = /^\D/.test(coordinates);
    parts.push(fill(across ? gettext("en %(coordinates)s, vers la droite") : gettext("en %(coordinates)s, vers le bas"), { coordinates }));
  }
  return score === undefined ? "" : fill(gettext("Le top : %(clues)s."), { clues: parts.filter(Boolean).join(", ") });
}
