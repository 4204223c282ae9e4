// The buttons that run a room, wherever a page puts them. Each names its command in `data-command`.
import { setText } from "../countdown.js";
import { ask, notify, refuse } from "../dialogs.js";
import { isSecondTap } from "../drag.js";

function offeredIn(view) {
  const { phase, is_paused: isPaused, is_host: isHost, runs_by_itself: runsByItself } = view;
  if (phase === "finished") return {};
  if (!isHost) return { "take-over": view.me && phase !== "waiting" && !view.deadline && !view.attendance.is_host_here };
  const isRoom = view.mode === "room";
  return {
    start: phase !== "playing",
    pause: view.deadline && !view.evening,
    resume: isPaused,
    "add-time": isRoom && phase === "playing",
    "end-turn": isRoom && phase === "playing",
    "let-run": isRoom && !runsByItself,
    "by-hand": isRoom && runsByItself,
    finish: true,
  };
}

export function drawControls(view) {
  const offered = offeredIn(view);
  for (const button of document.querySelectorAll("[data-command]")) button.hidden = !offered[button.dataset.command];
  for (const button of document.querySelectorAll("[data-command=start]")) {
    const first = view.is_drawn ? gettext("Commencer") : gettext("Tirage en cours…");
    setText(button, view.number ? gettext("Tour suivant") : first);
    button.disabled = !view.is_drawn;
  }
}

function questionFor(command, view) {
  if (command === "end-turn") return [gettext("Finir ce tour maintenant, pour tout le monde ?"), gettext("Oui, finir le tour")];
  if (command === "take-over") return [gettext("La personne qui anime n’est plus là. Enchaîner les tours sans elle ?"), gettext("Oui, continuons")];
  if (command !== "finish") return null;
  const yes = gettext("Oui, j’arrête");
  if (view.evening) return [gettext("Arrêter la partie du jour ? Les tours restants vaudront zéro, et elle ne se rejoue pas."), yes];
  if (view.phase === "playing") return [gettext("Arrêter la partie ? Le tour en cours ne comptera pas."), yes];
  return [gettext("Arrêter la partie ici ?"), yes];
}

export function listenToHost(currentView, send) {
  let lastTap = { timeStamp: -Infinity };
  document.addEventListener("click", (event) => {
    // The second tap would hit the button that the first has put under the finger.
    const isAgain = event.detail > 0 && isSecondTap(lastTap, event);
    const button = event.target.closest("[data-command]");
    if (!button || isAgain) return;
    lastTap = event;
    const [{ command }, view] = [button.dataset, currentView()];
    const obey = () => {
      const isSent = send(view.number + (command === "start"), command === "take-over" ? "let-run" : command);
      if (!isSent) refuse(gettext("La connexion est coupée : réessayez à son retour."));
      else if (command === "add-time") notify(gettext("Le tour est prolongé."));
    };
    button.closest("dialog")?.close();
    const question = questionFor(command, view);
    if (question) ask(...question, obey);
    else obey();
  });
}
