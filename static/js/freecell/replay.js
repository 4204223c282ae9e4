// Steps through a finished game.
import { setText } from "../countdown.js";
import { notify } from "../dialogs.js";
import { apply } from "./record.js";
import { describeMove } from "./wording.js";

const byId = (id) => document.getElementById(id);
const STEP_MS = 700;

// `finished()` returns the game's record, and `display(record)` shows one.
export function offerReplay(finished, display) {
  const slider = byId("moment");
  let moments = [];
  let timer = null;

  function goTo(moment) {
    const { line } = finished();
    slider.value = moment;
    const at = slider.valueAsNumber;
    display(moments[at]);
    if (at === 0) notify(gettext("La donne."));
    else notify(at > line.length ? gettext("Partie quittée.") : interpolate(gettext("Coup %s : %s"), [at, describeMove(moments[at - 1].position, line[at - 1])]));
    if (at === moments.length - 1) run(false);
  }

  function run(isRunning) {
    clearInterval(timer);
    if (isRunning && slider.value === slider.max) goTo(0);
    timer = isRunning ? setInterval(() => goTo(slider.valueAsNumber + 1), STEP_MS) : null;
    setText(byId("run"), isRunning ? gettext("Pause") : gettext("Lecture"));
  }

  function setOpen(isOpen) {
    byId("game").classList.toggle("replaying", isOpen);
    byId("game").classList.remove("celebrating");
    byId("replay-actions").hidden = !isOpen;
    byId("playing-actions").hidden = isOpen;
  }

  byId("outcome").addEventListener("click", ({ target }) => {
    if (!target.closest("[data-replay]")) return;
    const record = finished();
    moments = [apply(record, "goto 0")];
    for (const command of [...record.line, ...(record.hasQuit ? ["quit"] : [])]) moments.push(apply(moments.at(-1), command));
    slider.max = moments.length - 1;
    setOpen(true);
    goTo(0);
    run(true);
    byId("run").focus();
  });

  function stopAt(moment) {
    run(false);
    goTo(moment);
  }
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  byId("back").addEventListener("click", () => stopAt(slider.valueAsNumber - 1));
  byId("forward").addEventListener("click", () => stopAt(slider.valueAsNumber + 1));
  byId("run").addEventListener("click", () => run(!timer));
  byId("end-replay").addEventListener("click", () => {
    stopAt(moments.length - 1);
    notify();
    setOpen(false);
    byId("outcome").querySelector("[data-replay]").focus();
  });
}
