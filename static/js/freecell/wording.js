// Cards, piles and refusals in words. The refusals are the server's own sentences.
import { CELLS, FOUNDATION, judge } from "./rules.js";

export const nameOf = (card) => document.getElementById(`card-${card}`).getAttribute("aria-label");
const fill = (text, values) => interpolate(text, values, true);

export function explain({ code, card, onto, length, limit }) {
  const values = { card: card && nameOf(card), onto: onto && nameOf(onto), length, limit };
  const sentences = {
    does_not_fit: gettext("Une carte se pose sur la carte immédiatement supérieure de l’autre couleur : %(card)s ne va pas sur %(onto)s."),
    not_next_on_foundation: gettext("La fondation attend d’abord cette carte : %(card)s."),
    run_too_long: gettext("Cette suite compte %(length)s cartes, et il n’y a de place que pour en déplacer %(limit)s."),
    nothing_to_move: gettext("Il n’y a pas de carte à cet endroit."),
    same_pile: gettext("La carte est déjà à cet endroit."),
    foundation_is_final: gettext("Une carte montée sur sa fondation n’en redescend plus."),
    cell_taken: gettext("Cette cellule est déjà occupée."),
    one_card_only: gettext("Seule une carte libre peut aller dans une cellule ou sur une fondation."),
    not_a_run: gettext("Ces cartes ne forment pas une suite descendante aux couleurs alternées."),
  };
  return fill(sentences[code], values);
}

export function describeMove(position, move) {
  const destination = move[1];
  const onto = position.piles[destination]?.at(-1);
  const values = { card: nameOf(judge(position, move).cards[0]), onto: onto && nameOf(onto), pile: destination.toUpperCase() };
  if (destination === FOUNDATION) return fill(gettext("%(card)s sur sa fondation."), values);
  if (CELLS.includes(destination)) return fill(gettext("%(card)s dans la cellule %(pile)s."), values);
  return fill(onto ? gettext("%(card)s sur %(onto)s.") : gettext("%(card)s dans la colonne %(pile)s."), values);
}

export function describePile({ piles }, name) {
  const cards = piles[name].map(nameOf).join(", ") || gettext("vide");
  return fill(gettext("%(pile)s : %(cards)s."), { pile: document.getElementById(`pile-${name}`).getAttribute("aria-label"), cards });
}
