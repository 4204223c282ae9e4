// A socket that notices when it is dead, even silently, and opens another.
// htmx's own extension does neither that nor reconnect after a server's orderly stop.
const TRY_AGAIN_LATER = 1013;
// After these it stays closed: for good, or until the player comes back to this page.
const STATES_BY_CODE = { 4001: "over", 4002: "asleep" };
const PATIENCE_MS = 3000;

export function keepConnected(path, { quietMs, onMessage, onUp, onDown = () => {} }) {
  let socket, timer;
  let state = "opening";
  let failures = 0;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function open() {
    state = "opening";
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = ({ code }) => drop(code);
    // A slow link gets longer at each try.
    after(PATIENCE_MS * Math.min(2 + failures, 6), drop);
  }

  function hear(message) {
    const isFirst = state !== "up";
    [state, failures] = ["up", 0];
    after(quietMs, ping);
    onMessage(message);
    if (isFirst) onUp();
  }

  function ping() {
    send({ ping: true });
    after(PATIENCE_MS, drop);
  }

  function drop(code) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    state = STATES_BY_CODE[code] ?? "down";
    if (code === TRY_AGAIN_LATER) failures = 3;
    clearTimeout(timer);
    // At random, so that the pages of a restarted site do not all come back at once.
    if (state === "down") after(Math.min(250 * 2 ** failures++, 2000) * (0.5 + Math.random()), open);
    onDown(state !== "down");
  }

  function send(message) {
    if (state === "up") socket.send(JSON.stringify(message));
    return state === "up";
  }

  function checkNow() {
    if (state === "up") ping();
    else if (state === "down" || (state === "asleep" && !document.hidden)) open();
  }

  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => state === "asleep" && open(), true);
  addEventListener("online", checkNow);
  document.addEventListener("visibilitychange", () => document.hidden || checkNow());
  open();
  return { send };
}
