// The socket of every page that is not a live game.
import { keepPartsCurrent } from "./parts.js";
import { keepConnected } from "./socket.js";

const asleep = Object.assign(document.createElement("p"), { className: "message" });
asleep.setAttribute("role", "status");
const live = keepPartsCurrent((message) => socket.send(message));

const socket = keepConnected("/ws/page/", {
  quietMs: 20_000,
  onMessage({ parts, refusal }) {
    if (parts) live.take(parts);
    if (refusal?.code === "too_many_sockets") {
      asleep.textContent = refusal.message;
      document.querySelector("main.room")?.prepend(asleep);
    }
  },
  onUp() {
    asleep.remove();
    live.subscribe();
    document.body.dataset.live = "";
  },
});
