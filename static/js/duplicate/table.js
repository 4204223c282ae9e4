// A player's page: Chevalet's board and controls, with a play that is held until the turn ends.
import { notifyIfHidden, offerNotifications, prefixTitle } from "../attention.js";
import { setText } from "../countdown.js";
import { notify, refuse, speak, withdrawQuestion } from "../dialogs.js";
import { sound } from "../sound.js";
import { followedBy, listenToControls, recordButtons } from "../chevalet/controls.js";
import { recall } from "../chevalet/laying.js";
import { describeRack, points } from "../chevalet/narration.js";
import { draw } from "../chevalet/render.js";
import { restoreDraft, saveDraft } from "../chevalet/saving.js";
import { scoreOf } from "../chevalet/scoring.js";
import { byId, draft, isPlaying, rules, state } from "../chevalet/state.js";
import { setRack } from "../chevalet/table.js";
import { drawUnseen } from "../chevalet/unseen.js";
import { proposalButton } from "../chevalet/words.js";
import { Outbox } from "./answer.js";
import { showBoard } from "./board.js";
import { followRoom } from "./room.js";
import { describeFound, fill, stageOf } from "./summary.js";
import { describeClues, describeHeld, describeSum, describeTop, describeVerdict } from "./wording.js";

let view = null;
// The turn whose tiles the draft holds.
let dealt = null;

const isDone = () => outbox.isDone ?? view.me.is_done;
const hasUnsentPlay = () => scoreOf(draft.rows, draft.letters, rules) !== null && draft.command !== (outbox.command ?? view.me.held?.command);

function drawOwnLine() {
  const { me, phase, attendance } = view;
  const play = phase === "playing" ? me.held : me.last;
  setText(byId("held-title"), outbox.command ? gettext("Envoi…") : phase === "playing" ? gettext("Coup retenu") : gettext("Votre coup"));
  setText(byId("held-word"), play ? `${play.coordinates} ${play.word}` : "—");
  setText(byId("held-score"), play ? `${play.points ?? play.score}` : "");
  byId("held").classList.toggle("holds", Boolean(me.held));
  setText(byId("total"), me.topping ? "" : fill(gettext("%(total)s pts"), me));
  setText(byId("rank"), view.mode === "room" && view.top ? fill(gettext("rang %(rank)s/%(players)s"), { ...me, ...attendance }) : "");
  if (me.topping) {
    const seconds = me.topping.next_clue_seconds;
    setText(byId("aid"), seconds ? fill(gettext("Indice +%(seconds)s s"), { seconds }) : gettext("Indices"));
  } else {
    setText(byId("aid"), isDone() ? gettext("Je cherche encore") : gettext("J’ai fini"));
  }
}

function redraw() {
  if (!view?.me) return;
  draw();
  drawOwnLine();
  // A paused game has no rack, and must keep the tiles that were being tried.
  if (stageOf(view) !== "paused") saveDraft();
}

const drawn = followedBy(redraw);

function layHeldPlay() {
  const command = isPlaying() && (outbox.command ?? view.me.held?.command);
  if (command) draft.layCommand(command);
}

function deal() {
  const isFirst = dealt === null;
  dealt = view.number;
  setRack(view.rack);
  if (!isFirst) return;
  restoreDraft();
  if (draft.laid.length === 0) layHeldPlay();
}

function beginTurn(previous) {
  const call = fill(gettext("Tour %(number)s : %(written_rack)s"), view);
  notify(call);
  if (!previous) return;
  sound("turn");
  speak(describeRack());
  notifyIfHidden(`turn.${view.code}.${view.number}`, call);
  byId("board").focus({ preventScroll: true });
}

function endTurn(previous) {
  draft.recall();
  Object.assign(draft, { cursor: null, direction: "across" });
  notify();
  if (!previous || !view.top) return;
  sound(view.me.last?.is_top ? "win" : "chime");
  speak([describeTop(view), describeVerdict(view), view.mode === "room" ? describeFound(view) : ""].join(" "));
  // Not in a room, where a host's late Enter would start the next turn for everyone.
  if (view.mode !== "room") byId("outcome").querySelector(".ending > .main:not([hidden])")?.focus({ preventScroll: true });
}

function takeView(next, previous) {
  view = next;
  // The player has left, in another tab.
  if (!view.me) return location.reload();
  const stage = stageOf(view);
  state.view = { seat: 0, status: stage, rows: view.rows, rack: stage === "playing" ? view.rack : "" };
  const wasMissed = outbox.settle(view);
  const hasMoved = view.number !== previous?.number || view.phase !== previous.phase;
  if (hasMoved) showBoard(view);
  if (view.rack && dealt !== view.number) deal();
  if (hasMoved) {
    withdrawQuestion();
    for (const id of ["joker-picker", "entry-dialog"]) byId(id).close();
    (view.phase === "playing" ? beginTurn : endTurn)(previous);
  }
  if (stage === "playing") tellChanges(hasMoved ? null : previous);
  if (view.top) {
    const missed = wasMissed ? gettext("Votre dernier coup n’est pas arrivé à temps.") : "";
    if (hasMoved || missed) setText(byId("verdict"), `${missed} ${describeVerdict(view)}`.trim());
    setText(byId("sum"), describeSum(view));
  }
  prefixTitle("game", stage === "playing" && !view.me.is_done ? gettext("À vous !") : "");
  drawUnseen();
  setText(byId("bag"), `${rules.tiles.length - view.rows.join("").replaceAll(".", "").length - state.view.rack.length}`);
  offerNotifications();
}

function tellChanges(previous) {
  const { me } = view;
  const clues = me.topping ? describeClues(me.topping.clues) : "";
  const hasNewPlay = previous && me.held && me.held.command !== previous.me.held?.command;
  if (hasNewPlay) sound("paper");
  if (view.is_paused !== (previous?.is_paused ?? false)) notify(view.is_paused ? gettext("Pause : la pendule est arrêtée.") : clues || gettext("La pendule repart."));
  else if (me.is_done && !previous?.me.is_done) notify(me.held ? gettext("C’est noté. Il reste à attendre les autres.") : gettext("C’est noté, mais vous n’avez posé aucun coup."));
  else if (hasNewPlay) notify(`${describeHeld(view, previous.me.held)} ${clues}`.trim());
  else if (clues) notify(clues);
  else if (previous?.me.is_done && !me.is_done) notify();
}

function post(changes) {
  if (!outbox.post(view.number, changes)) notify(gettext("Votre coup partira dès le retour de la connexion."));
}

function play() {
  if (!outbox.command && draft.command === view.me.held?.command) notify(describeHeld(view));
  else post({ command: draft.command });
}

function askForClue() {
  const { clues, next_clue_seconds: seconds } = view.me.topping;
  if (!seconds) notify(describeClues(clues));
  else if (!send(view.number, `clue ${Object.keys(clues).length + 1}`)) refuse(gettext("La connexion est coupée : réessayez à son retour."));
}

// Whoever is done with a word on the board and none held, or a better one, means that word.
function toggleDone() {
  const isMeant = !isDone() && hasUnsentPlay() && scoreOf(draft.rows, draft.letters, rules) > (view.me.held?.score ?? -1);
  post({ isDone: !isDone(), ...(isMeant && !(view.is_strict && view.me.held) ? { command: draft.command } : {}) });
}

function warn(seconds) {
  const left = interpolate(ngettext("Plus que %s seconde.", "Plus que %s secondes.", seconds), [seconds]);
  sound("tick");
  if (hasUnsentPlay()) notify(`${left} ${gettext("Touchez « Poser » pour retenir ce mot.")}`, { refused: true });
  else speak(left);
}

const send = followRoom({
  view: drawn(takeView),
  refusal: drawn((refusal) => {
    if (refusal.code === "too_late" && refusal.command?.startsWith("lay")) return;
    if (refusal.retry_after) setTimeout(() => outbox.flush(), refusal.retry_after * 1000);
    else outbox.refused(refusal);
    refuse(refusal.message, refusal.words && proposalButton(refusal.words));
  }),
  warning: warn,
  up: () => outbox.flush(),
});
const outbox = new Outbox(JSON.parse(byId("view").textContent).me.id, send);
const aid = () => isPlaying() && (view.me.topping ? askForClue() : toggleDone());

listenToControls(redraw, {
  buttons: { play, aid, held: layHeldPlay, ...recordButtons },
  keys: {
    play,
    pass: aid,
    escape: recall,
    readAloud() {
      const held = view.me.held ? `${view.me.held.word}, ${points(view.me.held.score)}.` : "";
      speak([describeRack(), held, document.querySelector("[data-clock]").textContent].join(" "));
    },
  },
});

// A game alone is put down with its page.
function putDown() {
  if (view.mode !== "room" && !view.evening && view.deadline) send(view.number, "pause");
}
document.addEventListener("visibilitychange", () => document.hidden && putDown());
addEventListener("pagehide", putDown);
