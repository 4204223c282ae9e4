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

  // A slow link gets longer at each try.
  const patienceMs = () => PATIENCE_MS * Math.min(2 + failures, 6);

  // Firefox delays each handshake that follows a failed one, by up to a minute, so none is tried until
  // the site answers. A static file costs it no thread and no query. After an upgrade it is a 404.
  async function probe() {
    state = "opening";
    const request = new AbortController();
    after(patienceMs(), () => request.abort());
    const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: request.signal }).catch(() => null);
    if (answer && answer.status < 500) open();
    else retryLater();
  }

  function retryLater() {
    state = "down";
    // At random, so that the pages of a restarted site do not all come back at once.
    after(Math.min(250 * 2 ** failures++, 2000) * (0.5 + Math.random()), probe);
  }

  function open() {
    state = "opening";
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = ({ code }) => drop(code);
    after(patienceMs(), drop);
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
    if (state === "down") retryLater();
    onDown(state !== "down");
  }

  function send(message) {
    if (state === "up") socket.send(JSON.stringify(message));
    return state === "up";
  }

  function checkNow() {
    if (state === "up") ping();
    else if (state === "down") probe();
    else if (state === "asleep" && !document.hidden) open();
  }

  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => state === "asleep" && open(), true);
  addEventListener("online", checkNow);
  document.addEventListener("visibilitychange", () => document.hidden || checkNow());
  open();
  return { send };
}
