// A game's socket: it swaps in what the server draws, and sends commands one at a time.
import { keepConnected } from "./socket.js";

const game = document.getElementById("game");
const link = document.getElementById("link");
const viewScript = document.getElementById("view");

// Each handler is named after the message that it gets: view, refusal, pong, presence, advice.
export function connect(handlers) {
  let view = null;
  let lastRefusal = "";
  // Kept until the server answers, and sent again after a reconnection: its number makes that safe.
  let unanswered = null;

  function takeView(next) {
    const previous = view;
    view = next;
    if (unanswered && view.number >= unanswered.number) unanswered = null;
    viewScript.textContent = JSON.stringify(view);
    Object.assign(game.dataset, { status: view.status, number: view.number });
    handlers.view(view, previous);
  }

  function onMessage({ html, view: next, refusal, ...others }) {
    if (html) htmx.swap(game, html, { swapStyle: "none", settleDelay: 0 });
    if (next) takeView(next);
    if (refusal) {
      if (refusal.command === unanswered?.command) unanswered = null;
      lastRefusal = refusal.message;
      // A move sent again after a cut, which had arrived after all.
      if (refusal.code !== "repeated") handlers.refusal(refusal);
    }
    for (const [name, content] of Object.entries(others)) handlers[name]?.(content);
  }

  const socket = keepConnected(`/ws/games/${game.dataset.code}/`, {
    quietMs: 2500,
    onMessage,
    onUp() {
      game.dataset.connected = "";
      link.textContent = "";
      if (unanswered) socket.send(unanswered);
      handlers.up?.();
    },
    onDown(isFinal) {
      delete game.dataset.connected;
      link.textContent = isFinal ? lastRefusal : gettext("Connexion perdue. Nouvel essai en cours…");
      handlers.down?.();
    },
  });
  queueMicrotask(() => takeView(JSON.parse(viewScript.textContent)));

  return {
    get isWaiting() {
      return unanswered !== null;
    },
    send(command) {
      if (unanswered) return;
      unanswered = { number: view.number + 1, command };
      socket.send(unanswered);
    },
    // For what may be lost without harm. Returns false while the link is down.
    mention: socket.send,
  };
}
