// Keeps lists current: each piece of news becomes an event that parts of the page fetch themselves on.
import { keepConnected } from "./socket.js";

// A busy site sends more news than a page need fetch.
const LEAST_GAP_MS = { tables: 300, mine: 300, ranking: 2000, rounds: 1000 };
const waiting = new Map();
const asleep = Object.assign(document.createElement("p"), { className: "message", role: "status" });
let hasBeenUp = false;

function announce(topic) {
  if (waiting.has(topic)) return waiting.set(topic, true);
  htmx.trigger(document.body, `news:${topic}`);
  waiting.set(topic, false);
  setTimeout(() => {
    const hasMore = waiting.get(topic);
    waiting.delete(topic);
    if (hasMore) announce(topic);
  }, LEAST_GAP_MS[topic]);
}

keepConnected("/ws/news/", {
  quietMs: 20_000,
  onMessage({ news, refusal }) {
    for (const topic of Object.keys(LEAST_GAP_MS)) if (news === topic || news === "all") announce(topic);
    if (refusal?.code === "too_many_sockets") {
      asleep.textContent = refusal.message;
      document.querySelector("main").prepend(asleep);
    }
  },
  onUp() {
    asleep.remove();
    document.body.dataset.live = "";
    // Something may have happened while nobody was listening.
    for (const topic of Object.keys(LEAST_GAP_MS)) if (hasBeenUp || topic !== "rounds") announce(topic);
    hasBeenUp = true;
  },
});

// A part that has not changed stays as it is, under the finger and for the screen reader.
const lastAnswers = new WeakMap();
document.body.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.target.hasAttribute("data-live-part")) return;
  if (lastAnswers.get(detail.target) === detail.serverResponse) detail.shouldSwap = false;
  lastAnswers.set(detail.target, detail.serverResponse);
});
