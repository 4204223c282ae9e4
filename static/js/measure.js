// Gives each [data-measured] element its own size, as --box-width and --box-height, for what it
// holds to scale from. Container units would do, but Safari has them only from version 16.
// Such an element must take its size from the layout around it, never from its content.
const boxes = [...document.querySelectorAll("[data-measured]")];

function measure(box) {
  const before = box.style.cssText;
  box.style.setProperty("--box-width", `${box.clientWidth}px`);
  box.style.setProperty("--box-height", `${box.clientHeight}px`);
  return box.style.cssText !== before;
}

// Twice, since the rack's new size changes what is left for the board.
const measureAll = () => [...boxes, ...boxes].map(measure).includes(true);

const observer = new ResizeObserver(() => {
  if (!measureAll()) return;
  // An observer reports an error if it sees what its own callback has resized.
  observer.disconnect();
  requestAnimationFrame(observe);
});

function observe() {
  for (const box of boxes) observer.observe(box);
}

// The page's other modules run before the next paint, so no tap on the table can be lost.
document.getElementById("game").dataset.ready = "";
measureAll();
observe();
