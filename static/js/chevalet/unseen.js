// The tiles in the bag or on the other rack: the whole set, less what this player sees.
import { setText } from "../countdown.js";
import { JOKER } from "./draft.js";
import { byId, rules, state } from "./state.js";

export function drawUnseen() {
  const { rows, rack } = state.view;
  const seen = rows.join("").replaceAll(".", "").replace(/[a-z]/g, JOKER) + rack;
  const unseen = [...seen].reduce((tiles, tile) => tiles.replace(tile, ""), rules.tiles);
  const groups = (unseen.match(/(.)\1*/g) ?? []).map((group) => {
    const item = Object.assign(document.createElement("li"), { textContent: group[0] });
    if (group.length > 1) item.appendChild(document.createElement("small")).append(`×${group.length}`);
    return item;
  });
  byId("unseen").replaceChildren(...groups);
  setText(byId("vowels"), `${unseen.replace(/[^AEIOUY]/g, "").length}`);
  setText(byId("consonants"), `${unseen.replace(/[AEIOUY?]/g, "").length}`);
}
