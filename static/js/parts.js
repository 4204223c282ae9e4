// The parts of a page that the site keeps current. A page says which it shows, and in what state.
import "./alerts.js";

const partsAt = (address) => document.querySelectorAll(`[data-part="${address}"]`);
const isPressed = new Set();
let afterRelease = null;

// Returns what to call when the socket opens, and with the parts that it brings.
export function keepPartsCurrent(send) {
  function subscribe() {
    // A hidden tab hears only its alerts, and catches up when it is shown.
    const parts = document.querySelectorAll(document.hidden ? "#alerts" : "[data-part]");
    send({ parts: Object.fromEntries([...parts].map(({ dataset }) => [dataset.part, dataset.state])) });
  }
  document.addEventListener("visibilitychange", subscribe);
  return { subscribe, take };
}

function take(parts) {
  // A button that is replaced under a finger would lose the tap.
  if (isPressed.size > 0) return (afterRelease = { ...afterRelease, ...parts });
  const all = { ...afterRelease, ...parts };
  afterRelease = null;
  for (const [address, { html, state }] of Object.entries(all)) {
    for (const part of partsAt(address)) {
      part.dataset.state = state;
      htmx.swap(part, html, { swapStyle: "innerHTML", settleDelay: 0 });
    }
    htmx.trigger(document.body, `live:${address.split(":")[0]}`);
  }
}

function release({ pointerId }) {
  // After the click that follows.
  setTimeout(() => isPressed.delete(pointerId) && take({}), 100);
}

addEventListener("pointerdown", ({ pointerId, target, button }) => button === 0 && target.closest?.("[data-part] :is(a, button)") && isPressed.add(pointerId), true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, true);
