// A game's socket. htmx opens it and swaps in what it brings; this sends commands, one at a time.
const byId = (id) => document.getElementById(id);

export function connect({ onView, onRefusal }) {
  const game = byId("game");
  let socket = null;
  let view = null;
  // Kept until the server answers, and sent again after a reconnection: its number makes that safe.
  let unanswered = null;
  let [stateElement, refusalElement] = [null, byId("refusal")];

  function readState() {
    stateElement = byId("state");
    const previous = view;
    view = JSON.parse(stateElement.dataset.view);
    if (unanswered && view.number >= unanswered.number) unanswered = null;
    game.dataset.status = view.status;
    game.dataset.number = view.number;
    onView(view, previous);
  }

  function readRefusal() {
    refusalElement = byId("refusal");
    unanswered = null;
    onRefusal(refusalElement.textContent, refusalElement.dataset.code);
  }

  function transmit() {
    if (unanswered) socket?.send(JSON.stringify(unanswered));
  }

  game.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
    if (byId("state") !== stateElement) readState();
    if (byId("refusal") !== refusalElement) readRefusal();
    if (socket) return;
    socket = detail.socketWrapper;
    game.dataset.connected = "";
    byId("link").textContent = "";
    transmit();
  });

  game.addEventListener("htmx:wsClose", ({ detail }) => {
    socket = null;
    delete game.dataset.connected;
    const isFinal = detail.event.code === 4001;
    byId("link").textContent = isFinal
      ? refusalElement.textContent
      : gettext("Connexion perdue. Nouvel essai en cours…");
  });

  // htmx's own delays grow to a minute, which a turn's clock would not forgive.
  htmx.config.wsReconnectDelay = (failures) => Math.min(250 * 2 ** failures, 2000) * (0.5 + Math.random());
  queueMicrotask(readState);

  return {
    get isWaiting() {
      return unanswered !== null;
    },
    send(command) {
      if (unanswered) return;
      unanswered = { number: view.number + 1, command };
      transmit();
    },
  };
}
