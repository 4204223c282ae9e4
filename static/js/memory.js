// What this device remembers. A browser may refuse to, and then the page does without.
export function recalled(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`veillee.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`veillee.${key}`);
    else localStorage.setItem(`veillee.${key}`, JSON.stringify(value));
  } catch {}
}

// Calls back when another tab changes the key.
export function whenChanged(key, callback) {
  addEventListener("storage", (event) => event.key === `veillee.${key}` && callback());
}
