// What everyone sees of a room: its turn, the last top and the standings. A page marks where each
// goes with `data-shows`, and in which stages an element is there with `data-when`.
import { setText } from "../countdown.js";

const all = (selector) => document.querySelectorAll(selector);
export const fill = (text, values) => interpolate(text, values, true);
const nameOf = ({ name }) => name ?? gettext("Joueur supprimé");

export function stageOf({ phase, number, mode, is_paused: isPaused }) {
  if (phase === "finished" && !number) return "called-off";
  return mode !== "room" && isPaused ? "paused" : phase;
}

function describeTurn(view) {
  if (view.phase === "waiting") return gettext("Bienvenue");
  if (view.phase === "finished") return view.number ? gettext("Terminé") : gettext("Partie annulée");
  return fill(view.is_paused ? gettext("Tour %(number)s, pause") : gettext("Tour %(number)s"), view);
}

export function describeFound({ top, attendance }) {
  const values = { count: top.found_by, players: attendance.players };
  const found = top.found_by
    ? fill(ngettext("%(count)s joueur sur %(players)s l’a trouvé.", "%(count)s joueurs sur %(players)s l’ont trouvé.", top.found_by), values)
    : gettext("Personne ne l’a trouvé.");
  if (top.slips_awaited) return `${found} ${fill(ngettext("%(slips_awaited)s bulletin à venir.", "%(slips_awaited)s bulletins à venir.", top.slips_awaited), top)}`;
  return top.solo ? `${found} ${fill(gettext("Solo pour %(name)s !"), { name: nameOf(top.solo) })}` : found;
}

function describeNext(view) {
  if (view.phase !== "showing" || view.is_host) return "";
  if (view.is_paused) return gettext("En pause");
  return view.deadline ? gettext("La suite arrive…") : fill(gettext("%(name)s lancera la suite."), { name: nameOf({ name: view.host }) });
}

function textsOf(view) {
  const { top, standings, attendance } = view;
  const names = standings.map(nameOf).join(", ");
  const done = ngettext("%(done)s sur %(present)s a fini.", "%(done)s sur %(present)s ont fini.", attendance.done || 1);
  return {
    turn: describeTurn(view),
    next: describeNext(view),
    players: attendance.players ? fill(ngettext("%(players)s joueur :", "%(players)s joueurs :", attendance.players), attendance) : "",
    names: attendance.players > standings.length ? `${names}…` : names,
    attendance: view.phase === "playing" && attendance.done ? fill(done, attendance) : "",
    found: top ? describeFound(view) : "",
    "top-square": top?.coordinates ?? "",
    "top-word": top?.word ?? "",
    "top-score": `${top?.score ?? ""}`,
  };
}

function standingsRow(line, me) {
  const row = document.createElement("tr");
  for (const text of [line.rank, nameOf(line), line.points ?? "–", line.total]) row.insertCell().textContent = text;
  if (line.id === me?.id) row.className = "mine";
  return row;
}

let drawnStandings = "";

function drawStandings({ standings, me }) {
  const isListed = !me || standings.some(({ id }) => id === me.id);
  const lines = isListed ? standings : [...standings, { ...me, name: gettext("Vous"), points: me.last?.points }];
  if (drawnStandings === (drawnStandings = JSON.stringify(lines))) return;
  for (const body of all("[data-standings]")) body.replaceChildren(...lines.map((line) => standingsRow(line, me)));
}

export function drawSummary(view) {
  const texts = textsOf(view);
  for (const element of all("[data-shows]")) setText(element, texts[element.dataset.shows]);
  for (const element of all("[data-when]")) element.hidden = !element.dataset.when.split(" ").includes(stageOf(view));
  for (const element of all("[data-needs-top]")) element.hidden = !view.top;
  for (const link of all("[data-entry]")) if (view.top) link.href = link.dataset.entry.replace("*", view.top.word);
  drawStandings(view);
}
