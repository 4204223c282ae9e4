// What a player sends to the server.
import { setText } from "../countdown.js";
import { ask, choose, notify, refuse } from "../dialogs.js";
import { giveClue } from "./clues.js";
import { setExchanging } from "./laying.js";
import { describeTurn } from "./narration.js";
import { byId, draft, isMyTurn, isPlaying, state } from "./state.js";

const onMyTurn = (action) => () => (isMyTurn() ? action() : refuse(gettext("Ce n’est pas votre tour.")));

export function drawTurnButtons() {
  for (const id of ["play", "pass", "exchange", "hint"]) byId(id).setAttribute("aria-disabled", !isMyTurn());
  byId("turn-buttons").hidden = state.isExchanging;
  byId("exchange-buttons").hidden = !state.isExchanging;
  byId("leave").hidden = !isPlaying();
  setText(byId("leave"), state.view.can_call_off ? gettext("Annuler la partie") : gettext("Abandonner"));
  byId("hint").hidden = !(isPlaying() && state.view.is_training);
  byId("say").hidden = state.view.seat === null || state.view.seats[1]?.is_bot !== false;
}

// The command that the main button would send: lay these tiles, or exchange them.
export function preparedCommand() {
  const marked = draft.tiles.filter((tile) => tile.marked).map((tile) => tile.letter);
  return state.isExchanging ? `exchange ${marked.sort().join("")}` : draft.command;
}

function beginExchange() {
  if (!state.view.can_exchange) {
    const reason = gettext("Pour changer, il faut au moins 7 lettres dans le sac ; il en reste %s.");
    return refuse(interpolate(reason, [state.view.bag_count]));
  }
  draft.recall();
  draft.cursor = null;
  setExchanging(true);
  notify(gettext("Choisissez les lettres à changer."));
  byId("rack").focus();
}

export function cancelExchange() {
  setExchanging(false);
  notify(describeTurn());
  byId("board").focus({ preventScroll: true });
}

export function showHint({ number, command, ...hint }) {
  if (number !== state.view.number) return;
  const [, ...details] = command.split(" ");
  setExchanging(false);
  draft.recall();
  if (hint.act === "lay") {
    giveClue(number, { command, ...hint });
  } else if (hint.act === "exchange") {
    beginExchange();
    for (const letter of details[0]) draft.tiles.find((tile) => tile.letter === letter && !tile.marked).marked = true;
    notify(gettext("Suggestion : changer ces lettres."));
  } else {
    notify(gettext("Suggestion : passer."));
  }
}

export function turnsOver(connection) {
  // One turn at a time: a new one takes the place and the number of one that is unanswered.
  function send(command) {
    if (!connection.isWaitingFor(command)) {
      connection.forget();
      connection.send(command);
    }
    if (!("connected" in byId("game").dataset)) notify(gettext("Votre coup partira dès le retour de la connexion."));
  }

  // Sent now, or refused while offline.
  function mention(message, said) {
    if (!connection.mention(message)) refuse(gettext("La connexion est coupée : réessayez à son retour."));
    else if (said) notify(said);
  }

  function leave() {
    const [question, yes, command] = state.view.can_call_off
      ? [gettext("Annuler la partie ? Elle n’aura pas de résultat."), gettext("Oui, j’annule"), "call-off"]
      : [gettext("Abandonner la partie ?"), gettext("Oui, j’abandonne"), "resign"];
    ask(question, yes, () => send(command));
  }

  return {
    leave,
    play: onMyTurn(() => send(preparedCommand())),
    exchange: onMyTurn(beginExchange),
    pass: onMyTurn(() => ask(gettext("Passer votre tour ?"), gettext("Oui, je passe"), () => send("pass"))),
    hint: onMyTurn(() => mention({ ask: "hint" }, gettext("Le robot cherche…"))),
    say: () => choose(byId("phrases"), (phrase) => mention({ say: phrase })),
  };
}
