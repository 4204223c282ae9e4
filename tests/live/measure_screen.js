// What test_small_screens.py checks. `playable` selects what nothing may cover.
async (playable) => {
  for (const frame of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const box = (element) => element.getBoundingClientRect();
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => box(it).height > 1 && it.checkVisibility({ visibilityProperty: true }));
  const name = (element) => element.id || element.textContent.trim();
  const meet = (one, other) => ["left right", "top bottom"].map((it) => it.split(" ")).every(
    ([start, end]) => Math.min(box(one)[end], box(other)[end]) - Math.max(box(one)[start], box(other)[start]) > 1);
  const isReached = (element) => {
    const { left, top, right, bottom } = box(element);
    const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    return isOnScreen && [top + 5, bottom - 5].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  };
  const pieces = playable ? shown(playable) : [];
  const covers = shown(".notice-room, .step, .paper, .record, .link:not(:empty), .flags > span, .alert");
  const [list] = shown(".scroll");
  return {
    // A phone zooms out on a page that overflows.
    width: innerWidth,
    size: box(document.querySelector("#board, .slot")).width,
    covered: pieces.filter((piece) => !isReached(piece) || covers.some((it) => meet(it, piece))).map(name),
    out_of_reach: shown(`:is(#game, ${shown(".alert").length ? ".alert" : ".mantel"}) :is(button, .button, select):not(.slot, .place, .tile)`).filter((it) => !isReached(it)).map(name),
    list: list ? (box(list).height >= 110 ? "readable" : "a fragment") : shown("#open-record").map((it) => it.textContent).join(),
    main_actions: shown(".ending .main").length,
    rows_of_others: new Set(shown(".other-actions > *").map((it) => box(it).top)).size,
  };
}
