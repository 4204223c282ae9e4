// Calls a player who is looking elsewhere: by the tab's title, a sound and a notification.
import { recalled, remember } from "./memory.js";
import { sound } from "./sound.js";

const LOOKED_AT_EVERY_MS = 2000;
const title = document.title;
const prefixes = { alert: "", game: "" };

export function prefixTitle(source, text) {
  prefixes[source] = text;
  document.title = [prefixes.alert || prefixes.game, title].filter(Boolean).join(" · ");
}

// All of a player's tabs hear the same news. One that is shown speaks for those that are not.
const noteLookedAt = () => document.hidden || remember("lookedAt", Date.now());
const isAnotherTabShown = () => Math.abs(Date.now() - recalled("lookedAt", 0)) < 2 * LOOKED_AT_EVERY_MS;
setInterval(noteLookedAt, LOOKED_AT_EVERY_MS);
document.addEventListener("visibilitychange", () => (document.hidden ? remember("lookedAt", null) : noteLookedAt()));
noteLookedAt();

export function ring(key, text, address) {
  if (recalled("rung", "") === key || (document.hidden && isAnotherTabShown())) return;
  remember("rung", key);
  sound("turn");
  if (document.hidden || !document.hasFocus()) notify(key, text, address);
}

export function notifyIfHidden(key, text) {
  if (document.hidden && !isAnotherTabShown()) notify(key, text, null);
}

function notify(tag, body, address) {
  if (window.Notification?.permission !== "granted") return;
  try {
    const notification = new Notification("Veillée", { body, tag, icon: document.querySelector("[rel=apple-touch-icon]").href });
    notification.onclick = () => {
      notification.close();
      focus();
      if (address) location.assign(address);
    };
  } catch {
    // Android allows them only from a service worker.
  }
}

// Buttons that ask for the permission show only while there is something to ask.
export function offerNotifications() {
  const canAsk = isSecureContext && window.Notification?.permission === "default";
  for (const button of document.querySelectorAll("[data-allow-notifications]")) button.hidden = !canAsk;
}

document.addEventListener("click", async ({ target }) => {
  if (!target.closest("[data-allow-notifications]")) return;
  await Notification.requestPermission();
  offerNotifications();
});
offerNotifications();
