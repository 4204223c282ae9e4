// What a table shows, less what is true of a moment or of one tab alone: clocks, presence, the last notice.
() => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  const text = (element) => (element.checkVisibility() ? element.innerText.replace(/\s+/g, " ") : null);
  return {
    squares: all(".square", (it) => `${it.className} ${it.textContent}`),
    cards: all(".pile", (pile) => [...pile.querySelectorAll(".slot")].map((it) => it.dataset.card)),
    rack: all("#rack .tile", (it) => it.dataset.letter).sort(),
    sides: all(".side", (it) => [it.classList.contains("to-move"), ...[...it.querySelectorAll(".title, .score")].map(text)]),
    texts: all("#turns li, #bag, #unseen, #outcome, #moves, #score, #limit, #game button:not(.slot, .tile), .visitor button", text),
    tip: document.getElementById("notice").dataset.tip,
  };
}
