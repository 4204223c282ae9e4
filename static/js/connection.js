// A game's socket: it swaps in what the server draws, and sends commands in order.
import { keepPartsCurrent } from "./parts.js";
import { keepConnected } from "./socket.js";
import { watchUnsent } from "./unsent.js";

const LARGEST_BATCH = 50;
// Refusals that the handlers do not get: a harmless duplicate, and one that #link shows.
const NOT_FOR_THE_TABLE = ["repeated", "too_many_sockets"];
const game = document.getElementById("game");
const link = document.getElementById("link");
const viewScript = document.getElementById("view");

const essenceOf = (view) => JSON.stringify({ ...view, remaining_ms: null, seconds: null });

// Rebuilds FreeCell's list of turns from the end of it that was sent.
const completed = ({ line_end: end, ...view }, shown) => (end ? { ...view, line: [...shown.line.slice(0, end.kept), end.last] } : view);

// Each handler is named after the message that it gets: view, refusal, pong, presence, advice.
export function connect(handlers) {
  let view = null;
  let lastRefusal = "";
  // Kept until the server answers, and sent again after a reconnection: their numbers make that safe.
  let outbox = [];
  let pause = null;

  // Commands leave at once, as the site dates them when they arrive. One that follows another still
  // unanswered says so, and is dropped if that one is refused.
  function flush() {
    const batch = outbox.filter(({ isSent }) => !isSent).slice(0, LARGEST_BATCH);
    if (pause || batch.length === 0) return;
    const commands = batch.map(({ command }) => command);
    if (!socket.send({ number: batch[0].number, commands, follows: batch[0] !== outbox[0] })) return;
    for (const entry of batch) Object.assign(entry, { isSent: true, hasLeft: true });
    flush();
  }

  // The server has had too many commands at once. They are kept, and sent again when it says.
  function slowDown(seconds) {
    link.textContent = gettext("Le site enregistre vos coups : un instant…");
    clearTimeout(pause);
    pause = setTimeout(() => {
      pause = null;
      if ("connected" in game.dataset) link.textContent = "";
      for (const entry of outbox) entry.isSent = false;
      flush();
    }, seconds * 1000);
  }

  function takeView(next) {
    const previous = view;
    view = next;
    outbox = outbox.filter(({ number }) => number > view.number);
    viewScript.textContent = JSON.stringify(view);
    Object.assign(game.dataset, { status: view.status, number: view.number });
    document.body.classList.toggle("struck-off", view.is_struck_off);
    handlers.view(view, previous);
  }

  // In a hidden tab, a game is not opened, so its clocks wait; nor is its end seen.
  function sayShown() {
    const me = view.seats[view.seat];
    if (me && !document.hidden && (me.is_awaited || view.is_over)) socket.send({ shown: true });
  }

  function onMessage({ html, view: sent, refusal, parts, ...others }) {
    const next = sent && completed(sent, view);
    if (parts) live.take(parts);
    // A page that is up to date is left alone, with whatever the player has begun in it.
    if (html && essenceOf(next) !== essenceOf(view)) htmx.swap(game, html, { swapStyle: "none", settleDelay: 0 });
    if (next) takeView(next);
    if (next) sayShown();
    if (refusal?.retry_after && "number" in refusal) slowDown(refusal.retry_after);
    else if (refusal) {
      if (outbox.some(({ number, command }) => number === refusal.number && command === refusal.command)) outbox = [];
      // The server has dropped those that followed it.
      if (refusal.code !== "repeated") for (const entry of outbox) entry.isSent &&= !(entry.number > refusal.number);
      lastRefusal = refusal.message;
      if (!NOT_FOR_THE_TABLE.includes(refusal.code)) handlers.refusal(refusal);
    }
    for (const [name, content] of Object.entries(others)) handlers[name]?.(content);
    flush();
  }

  const live = keepPartsCurrent((message) => socket.send(message));
  const open = "live" in game.dataset ? keepConnected : () => ({ send: () => false });
  const socket = open(`/ws/games/${game.dataset.code}/?says_when_shown&abridged`, {
    quietMs: 4000,
    onMessage,
    onUp() {
      game.dataset.connected = "";
      link.textContent = "";
      live.subscribe();
      handlers.up?.();
      if (lacksUnsent(view.number)) handlers.refusal({ message: gettext("La page a été fermée avant l’envoi de votre dernier coup. Voici la position qui fait foi.") });
    },
    onDown(isFinal) {
      delete game.dataset.connected;
      for (const entry of outbox) entry.isSent = false;
      link.textContent = isFinal ? lastRefusal : gettext("Connexion perdue. Reconnexion en cours…");
      handlers.down?.();
    },
  });
  document.addEventListener("visibilitychange", sayShown);
  const lacksUnsent = watchUnsent(game.dataset.code, () => (pause || !("connected" in game.dataset)) && outbox.at(-1)?.number);
  queueMicrotask(() => takeView(JSON.parse(viewScript.textContent)));

  return {
    get isWaiting() {
      return outbox.length > 0;
    },
    // Returns the number that the command will take.
    send(command) {
      const number = view.number + outbox.length + 1;
      outbox.push({ number, command });
      flush();
      return number;
    },
    isWaitingFor: (command) => outbox.some((entry) => entry.command === command),
    // Sends nothing of what is waiting, nor sends it again. Returns whether some had already left.
    forget() {
      const hadLeft = outbox.some(({ hasLeft }) => hasLeft);
      outbox = [];
      return hadLeft;
    },
    // For what may be lost without harm. Returns false while the link is down.
    mention: socket.send,
  };
}
