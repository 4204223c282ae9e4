// The guided deal: one move at a time, each shown and explained.
import { notify, refuse } from "../dialogs.js";
import "../long-notices.js";
import { sound } from "../sound.js";
import { handFor } from "./hand.js";
import { keepTabStop, listenToKeys } from "./keyboard.js";
import "./options.js";
import { listenToPointer } from "./pointer.js";
import { judge, parsePosition, play, sendHome } from "./rules.js";
import { celebrate, mark, pileFor, show, slotOf } from "./table.js";

const { position, steps } = JSON.parse(document.getElementById("lesson").textContent);

const game = {
  position: parsePosition(position),
  get isOpen() {
    return steps.length > 0;
  },
  play(move) {
    const isWanted = judge(this.position, move).cards[0] === steps[0].card && steps[0].to.includes(move[1]);
    if (!isWanted) return refuse(gettext("Ce coup est permis, mais essayez d’abord celui qui est en bleu."));
    steps.shift();
    this.position = play(this.position, move);
    if (!this.isOpen) this.position = sendHome(this.position);
    notify();
    sound(this.isOpen ? "paper" : "win");
    showStep();
  },
};

function showStep() {
  const [step] = steps;
  show(game.position);
  keepTabStop();
  mark("suggested", step ? [slotOf(step.card), pileFor(step.to[0], step.card)] : []);
  document.getElementById("step").textContent = step?.text ?? gettext("Bravo !");
  document.getElementById("learnt").hidden = game.isOpen;
  if (!step) celebrate();
}

const hand = handFor(game);
listenToPointer(game, hand);
listenToKeys(game, hand);
showStep();
