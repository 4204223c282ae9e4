// The screen that the whole hall reads, and that rings for it.
import { setText } from "../countdown.js";
import { notify, withdrawQuestion } from "../dialogs.js";
import { isSilenced, sound } from "../sound.js";
import "../chevalet/board-words.js";
import { closeEntry } from "../chevalet/entry.js";
import { byId } from "../chevalet/state.js";
import { showBoard, showRack } from "./board.js";
import { followRoom } from "./room.js";

// Players on paper must not see the top while they still hold their slips.
const COLLECTING_MS = 10_000;
let collecting = null;

function reveal(view) {
  clearTimeout(collecting);
  byId("game").classList.remove("collecting");
  showBoard(view);
}

function takeView(view, previous) {
  if (view.number === previous?.number && view.phase === previous.phase) return;
  if (previous?.phase === "playing" && view.top?.number === previous.number && view.phase !== "playing" && view.top.slips_awaited) {
    byId("game").classList.add("collecting");
    collecting = setTimeout(() => reveal(view), COLLECTING_MS);
  } else reveal(view);
  showRack(view.rack);
  setText(byId("written-rack"), view.written_rack);
  withdrawQuestion();
  // A definition must hide neither a new rack nor a new top.
  closeEntry();
  notify();
  if (previous) sound(view.phase === "playing" ? "turn" : "chime");
}

followRoom({ view: takeView, warning: () => sound("bell") });

// A browser rings only once its page has been touched.
byId("allow-sound").hidden = !isSilenced();
addEventListener("click", () => {
  if (!byId("allow-sound").hidden) setTimeout(() => sound("bell"), 100);
  byId("allow-sound").hidden = true;
  // A projector must not go dark in mid-turn. Only a page served over HTTPS can ask that.
  navigator.wakeLock?.request().catch(() => {});
});

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
