// Keeps lists current: each piece of news becomes an event that parts of the page fetch themselves on.
import { keepConnected } from "./socket.js";

const TOPICS = ["tables", "mine"];
const announce = (topic) => htmx.trigger(document.body, `news:${topic}`);

keepConnected("/ws/news/", {
  quietMs: 20_000,
  onMessage: ({ news }) => news && announce(news),
  onUp() {
    document.body.dataset.live = "";
    // Something may have happened while nobody was listening.
    TOPICS.forEach(announce);
  },
});

// A part that has not changed stays as it is, under the finger and for the screen reader.
const lastAnswers = new WeakMap();
document.body.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.target.hasAttribute("data-live-part")) return;
  // After a logout elsewhere, the answer is the sign-in page.
  const wasRedirected = detail.xhr.responseURL.includes("next=");
  if (wasRedirected || lastAnswers.get(detail.target) === detail.serverResponse) detail.shouldSwap = false;
  lastAnswers.set(detail.target, detail.serverResponse);
});
