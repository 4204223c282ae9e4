// Keeps a browser's translation off the names and the played words that stand inside sentences:
// Pierre must not become Stone, nor CHAT become CAT. What stands alone has translate="no" in its template.
//
// An element asks for this with data-names, which lists names between commas. The players at the
// table need no listing, and a played word is known by its capitals.
const AREA = "[data-names]";
const LEFT_ALONE = "[translate=no], select, svg";

const escaped = (text) => text.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`);

function patternFor(area) {
  const seated = [...document.querySelectorAll("#game .name")].map((name) => name.textContent);
  const names = [...area.dataset.names.split(","), ...seated].filter(Boolean);
  const longestFirst = names.sort((one, other) => other.length - one.length).map(escaped);
  return new RegExp(`(^|\\P{L})(${[...longestFirst, "[A-Z]{2,}"].join("|")})(?!\\p{L})`, "u");
}

function textsIn(area) {
  const walker = document.createTreeWalker(area, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts.filter((text) => !text.parentElement.closest(LEFT_ALONE));
}

const kept = (textContent) => Object.assign(document.createElement("bdi"), { textContent, translate: false });

function protect(area) {
  const pattern = patternFor(area);
  for (const text of textsIn(area)) {
    // In threes: what comes before, the character that sets it apart, and what to keep.
    const pieces = text.data.split(pattern);
    if (pieces.length === 1) continue;
    // One element in the place of one text, which a flex container would otherwise pull apart.
    const sentence = document.createElement("span");
    sentence.append(...pieces.map((piece, index) => (index % 3 === 2 ? kept(piece) : piece)));
    text.replaceWith(sentence);
  }
}

const observer = new MutationObserver((changes) => {
  const isChanged = (area) => changes.some(({ target, addedNodes }) => area.contains(target) || [...addedNodes].some((node) => node.contains(area)));
  [...document.querySelectorAll(AREA)].filter(isChanged).forEach(protect);
  observer.takeRecords();
});

document.querySelectorAll(AREA).forEach(protect);
observer.observe(document.body, { childList: true, subtree: true });
