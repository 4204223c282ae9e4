// Typing a pile of slips from the keyboard: Enter sends one and goes on to the next player.
import { withdrawQuestion } from "../dialogs.js";
import { sound } from "../sound.js";
import { followRoom } from "./room.js";

const byId = (id) => document.getElementById(id);
const number = Number(byId("slips").dataset.number);
const fields = [...document.querySelectorAll(".slip input")];
// What the server has, or is being sent, for each field.
const sent = new Map(fields.map((field) => [field, field.value]));
let sending = Promise.resolve();

const isStored = (field) => field.value === sent.get(field) && field.form.dataset.state !== "sending";

function goTo(field) {
  field?.focus();
  field?.select();
}

async function verdictOn(field, text) {
  const body = new FormData(byId("post"));
  body.append("turn", number);
  body.append("slip", text);
  try {
    const response = await fetch(field.form.action, { method: "POST", body, redirect: "error", signal: AbortSignal.timeout?.(15_000) });
    return await response.json();
  } catch {
    return { is_refused: true, message: gettext("Pas enregistré : le site n’a pas répondu. Entrée pour réessayer.") };
  }
}

async function store(field, text) {
  const { slip, message, is_refused: isRefused, is_miscounted: isMiscounted } = await verdictOn(field, text);
  if (sent.get(field) !== text) return;
  field.form.dataset.state = isRefused ? "refused" : isMiscounted ? "miscounted" : "stored";
  field.form.querySelector("output").textContent = message;
  field.setAttribute("aria-invalid", Boolean(isRefused));
  sound(isRefused || isMiscounted ? "refusal" : "tile");
  if (!isRefused && field.value === text) field.value = slip;
  sent.set(field, isRefused ? null : slip);
  // Back to the faulty slip, unless the next is already being typed.
  const { activeElement: active } = document;
  const isTyping = sent.has(active) && active.value !== (active === field ? text : sent.get(active));
  if (isRefused && !isTyping) goTo(field);
}

function send(field) {
  const text = field.value;
  if (text === sent.get(field)) return;
  sent.set(field, text);
  field.form.dataset.state = "sending";
  field.form.querySelector("output").textContent = gettext("Envoi…");
  // In order, so that a correction cannot overtake what it corrects.
  sending = sending.then(() => store(field, text));
}

const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };
const LINKS = { PageUp: "earlier", PageDown: "later" };

for (const [index, field] of fields.entries()) {
  field.addEventListener("change", () => send(field));
  field.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    send(field);
    goTo(fields[index + STEPS[event.key]]);
  });
}

async function turnTo(link) {
  if (sent.has(document.activeElement)) send(document.activeElement);
  await sending;
  // One that is refused holds the page, until it is mended or wiped.
  const faulty = fields.find((field) => field.form.dataset.state === "refused");
  if (faulty) goTo(faulty);
  else location.assign(link.href);
}

for (const id of Object.values(LINKS)) {
  byId(id)?.addEventListener("click", (event) => {
    event.preventDefault();
    turnTo(byId(id));
  });
}

document.addEventListener("keydown", (event) => {
  const link = event.key in LINKS && byId(LINKS[event.key]);
  if (!link || link.hidden) return;
  event.preventDefault();
  turnTo(link);
});

followRoom({
  view({ top, number: turn, phase }, previous) {
    if (turn !== previous?.number || phase !== previous.phase) withdrawQuestion();
    byId("later").hidden = (top?.number ?? 0) <= number;
    if (number) byId("behind").hidden = byId("later").hidden;
    // On to the turn that has just ended, unless this one's slips are still being typed.
    const hasJustEnded = previous && top?.number === number + 1 && previous.top?.number !== top.number;
    const isIdle = !byId("name").value && fields.every((field) => field.value && isStored(field));
    if (hasJustEnded && isIdle) turnTo(byId("later"));
  },
});

if (!byId("name").autofocus) goTo(fields.find((field) => !field.value) ?? fields[0]);
else byId("name").focus();
