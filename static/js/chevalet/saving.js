// The rack's order and the tiles being tried outlive a reload.
import { recalled, remember, whenChanged } from "../memory.js";
import { byId, draft, isPlaying, isSeated } from "./state.js";

const [orderKey, laidKey] = ["rack", "laid"].map((name) => `${name}.${byId("game").dataset.code}`);
const sortedRack = () => [...draft.order].sort().join("");
let savedCommand = null;

export function saveDraft() {
  if (!isSeated()) return;
  remember(orderKey, isPlaying() ? draft.order : null);
  // A second tab in which nothing moves must not wipe the first one's tiles.
  if (draft.command === savedCommand && isPlaying()) return;
  savedCommand = draft.command;
  const tiles = draft.laid.map(({ letter, square, standsFor }) => ({ letter, square, standsFor }));
  remember(laidKey, tiles.length > 0 ? { rack: sortedRack(), tiles, cursor: draft.cursor, direction: draft.direction } : null);
}

export function restoreDraft() {
  draft.arrange(recalled(orderKey, ""));
  const { rack, tiles, cursor, direction } = recalled(laidKey, {});
  if (!isPlaying() || rack !== sortedRack()) return;
  for (const { letter, square, standsFor } of tiles) {
    if (draft.isFree(square)) draft.lay(draft.tileFor(letter), square, standsFor);
  }
  Object.assign(draft, { cursor, direction });
}

export function followRackOrder(draw) {
  whenChanged(orderKey, () => {
    draft.arrange(recalled(orderKey, ""));
    draw();
  });
}
