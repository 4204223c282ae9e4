// The hall's screen takes the largest type at which all of it fits, down to what can still be read.
// A list that is longer than that scrolls by itself.
const wall = document.getElementById("wall");
const boards = document.getElementById("boards");
const [LARGEST, SMALLEST] = [6, 2.4];
const SECONDS_A_SCREEN = 10;

const isCut = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
const overflows = () => [...boards.querySelectorAll("section, tbody th")].some(isCut);

function fit() {
  wall.classList.toggle("welcoming", Boolean(boards.querySelector(".welcome")));
  wall.classList.toggle("closed", Boolean(boards.querySelector(".final")));
  for (let size = LARGEST; size >= SMALLEST; size -= 0.2) {
    boards.style.fontSize = `${size}vmin`;
    if (!overflows()) return;
  }
}

function turnPages() {
  for (const section of boards.children) {
    const isAtTheEnd = section.scrollTop + section.clientHeight >= section.scrollHeight - 1;
    section.scrollTop = isAtTheEnd ? 0 : section.scrollTop + 0.9 * section.clientHeight;
  }
}

document.body.addEventListener("live:meeting-hall", fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
setInterval(turnPages, SECONDS_A_SCREEN * 1000);
