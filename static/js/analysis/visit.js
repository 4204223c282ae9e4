// Where the player is in the game that they are going over.
import { recalled } from "../memory.js";
import { byId, state } from "../chevalet/state.js";

export const game = JSON.parse(byId("view").textContent);

export const visit = {
  // Counted from 1. The summary is 0.
  number: 0,
  // The play on the board, by its place in the turn's list: 0 is the one that was made.
  shown: 0,
  // The turns whose answers the player has asked for, or found.
  revealed: new Set(),
  revealsAll: recalled("reveals-all", false),
};

// Imitates a game in progress, so that its controls work when a turn is tried again.
export function setTrying(isTrying) {
  state.view = { seat: 0, to_move: 0, status: isTrying ? "playing" : "finished" };
}

export const turnOn = () => game.turns[visit.number - 1];
export const sheetOn = () => byId(`sheet-${visit.number}`);
export const playsOn = () => [...sheetOn().querySelectorAll(".play")];

// The letters that a listed play lays, by square.
export const tilesOf = (play) => Object.fromEntries([...play.dataset.tiles.matchAll(/(\w+)=(\w)/g)].map((it) => it.slice(1)));
