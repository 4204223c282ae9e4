import { recalled } from "../memory.js";
import { Draft } from "./draft.js";

export const byId = (id) => document.getElementById(id);
export const rules = JSON.parse(byId("rules").textContent);
export const draft = new Draft();

export const state = {
  view: null,
  usesCursor: recalled("cursor", true),
  isExchanging: false,
  // A tile that waits for a click on a square.
  held: null,
};

export const isSeated = () => state.view.seat !== null;
export const isPlaying = () => isSeated() && state.view.status === "playing";
// Those who have yet to open the game. No clock runs until they have.
export const awaitedIn = (view) => (view.is_over ? [] : view.seats.filter((seat) => seat.is_awaited));
export const isMyTurn = () => isPlaying() && state.view.to_move === state.view.seat;
