// What a room's three pages share: its socket, its clock, the host's buttons and the standings.
import { choose, refuse } from "../dialogs.js";
import "../long-notices.js";
import "../measure.js";
import { keepPartsCurrent } from "../parts.js";
import { keepConnected } from "../socket.js";
import { runClock } from "./clock.js";
import { drawControls, listenToHost } from "./hosting.js";
import { drawSummary, stageOf } from "./summary.js";

const [game, link, viewScript] = ["game", "link", "view"].map((id) => document.getElementById(id));

// The handlers are `view`, and optionally `refusal`, `warning` and `up`. Returns how to send commands.
export function followRoom(handlers) {
  let view = null;
  let lastRefusal = "";

  function draw() {
    drawSummary(view);
    drawControls(view);
  }

  function takeView(next) {
    const previous = view;
    view = next;
    viewScript.textContent = JSON.stringify(view);
    Object.assign(game.dataset, { status: stageOf(view), number: view.number });
    draw();
    handlers.view(view, previous);
    runClock(view, view.remaining_ms, handlers.warning);
  }

  function onMessage({ view: next, pong, refusal, parts }) {
    if (parts) live.take(parts);
    if (next) takeView(next);
    if (pong) {
      view.attendance = pong.attendance;
      draw();
      runClock(view, pong.remaining_ms, handlers.warning);
    }
    if (refusal) {
      lastRefusal = refusal.message;
      if (refusal.code !== "too_many_sockets") (handlers.refusal ?? (({ message }) => refuse(message)))(refusal);
    }
  }

  const live = keepPartsCurrent((message) => socket.send(message));
  const socket = keepConnected(`/ws/duplicate/${game.dataset.code}/`, {
    quietMs: 4000,
    onMessage,
    onUp() {
      game.dataset.connected = "";
      link.textContent = "";
      live.subscribe();
      handlers.up?.();
    },
    onDown(isFinal) {
      delete game.dataset.connected;
      link.textContent = isFinal ? lastRefusal : gettext("Connexion perdue. Reconnexion en cours…");
    },
  });

  // Returns false while the link is down.
  const send = (number, ...commands) => socket.send({ number: Math.max(1, number), commands });
  listenToHost(() => view, send);
  document.getElementById("open-menu")?.addEventListener("click", () => choose(document.getElementById("menu")));
  queueMicrotask(() => takeView(JSON.parse(viewScript.textContent)));
  return send;
}
