// A drill's rack. The field holds the word, whether it is tapped or typed, and the tiles follow it.
const byId = (id) => document.getElementById(id);
const folded = (text) => text.toUpperCase().replace(/Œ/g, "OE").replace(/Æ/g, "AE").normalize("NFD").replace(/[\u0300-\u036f\s]/g, "");

function playRack(form) {
  const [field, rack] = [byId("guess"), byId("rack")];
  let spent = [];
  let sent = "";

  // Of two like tiles, the one that was tapped is the one that drops.
  function follow() {
    const free = [...new Set([...spent, ...rack.children])];
    spent = [...folded(field.value)].flatMap((letter) => {
      const index = free.findIndex((tile) => tile.value === letter);
      return index < 0 ? [] : free.splice(index, 1);
    });
    for (const tile of rack.children) tile.setAttribute("aria-disabled", spent.includes(tile));
    byId("send").setAttribute("aria-disabled", !field.value);
  }

  function write(word) {
    field.value = word;
    follow();
  }

  field.addEventListener("input", follow);
  rack.addEventListener("click", ({ target }) => {
    const tile = target.closest(".tile");
    if (!tile || spent.includes(tile)) return;
    spent.push(tile);
    write(field.value + tile.value);
  });
  byId("erase").addEventListener("click", () => write(field.value.slice(0, -1)));
  byId("shuffle").addEventListener("click", () => {
    const tiles = [...rack.children];
    while (tiles.length) rack.append(...tiles.splice(Math.floor(Math.random() * tiles.length), 1));
  });

  form.addEventListener("htmx:beforeRequest", (event) => {
    if (event.target !== form) return;
    sent = field.value;
    // As after a double tap, whose first half has emptied the field.
    if (!sent) event.preventDefault();
  });
  form.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (!form.isConnected) return;
    if (!detail.successful) byId("verdict").textContent = form.dataset.unsent;
    // A word that was not judged stays, to be mended, and so does the start of the next.
    else if (target === form && byId("said")?.dataset.verdict !== "refused" && field.value.startsWith(sent)) write(field.value.slice(sent.length));
  });

  follow();
  form.scrollIntoView({ block: "nearest" });
  // On a tablet, the keyboard would hide the rack.
  if (matchMedia("(hover: hover)").matches) field.focus({ preventScroll: true });
}

if (byId("try")) playRack(byId("try"));
