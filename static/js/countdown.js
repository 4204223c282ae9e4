// Tablets sleep: read the time, never count ticks. Only differences of the device's clock are used.
export function everyTick(show) {
  const start = Date.now();
  const tick = () => show(Date.now() - start);
  const timer = setInterval(tick, 250);
  tick();
  return () => clearInterval(timer);
}

export function startCountdown(remainingMs, showSeconds) {
  return everyTick((elapsed) => showSeconds(Math.max(0, Math.ceil((remainingMs - elapsed) / 1000))));
}

const twoDigits = (number) => String(number).padStart(2, "0");

export function inWords(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${twoDigits(seconds % 60)} s`;
  return `${Math.floor(minutes / 60)} h ${twoDigits(minutes % 60)} min`;
}

export function asClock(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${twoDigits(seconds % 60)}`;
  return `${Math.floor(minutes / 60)} h ${twoDigits(minutes % 60)}`;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
