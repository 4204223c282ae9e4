// Dragging by mouse, pen or finger. A press that hardly moves stays a click.
const SLACK = { mouse: 5, pen: 8, touch: 12 };
export const DOUBLE_TAP_MS = 400;
const SAME_SPOT = 16;

// `begin(target, press)` returns null, or { move, drop, end }: `end` comes last, dropped or not.
export function watchDrags(area, begin) {
  let press = null;
  let drag = null;
  let hasJustDragged = false;

  function finish() {
    drag?.end();
    hasJustDragged = drag !== null;
    press = drag = null;
  }

  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    finish();
    if (event.button === 0) press = event;
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!drag && distance > (SLACK[press.pointerType] ?? SLACK.touch)) {
      drag = begin(press.target, press);
      if (!drag) press = null;
    }
    drag?.move(event);
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    drag?.drop(event);
    finish();
  });

  addEventListener("pointercancel", (event) => event.pointerId === press?.pointerId && finish());

  // Even where nothing scrolls, Chromium takes a quick drag for a fling, which the next tap only stops.
  area.addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), { passive: false });

  // Ignore the click that follows a drag. A click from the keyboard has `detail` 0.
  area.addEventListener("click", (event) => hasJustDragged && event.detail > 0 && event.stopPropagation(), true);
}

// Timed here, since browsers count a finger's taps each in their own way.
export function isSecondTap(first, second) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < SAME_SPOT;
}
