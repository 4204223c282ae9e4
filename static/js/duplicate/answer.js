// What a player has sent for this turn. It is kept until a view shows it, and sent again after a cut.
import { recalled, remember } from "../memory.js";

export class Outbox {
  #send;
  #key;
  #number;
  // All of them, in order: if the last is refused, the one before must be held.
  #plays;
  isDone;

  constructor(participant, send) {
    [this.#key, this.#send] = [`answer.${participant}`, send];
    const { number = 0, plays = [], isDone = null } = recalled(this.#key, {});
    [this.#number, this.#plays, this.isDone] = [number, plays, isDone];
  }

  get command() {
    return this.#plays.at(-1) ?? null;
  }

  // Returns false if it must wait for the link.
  post(number, { command, isDone = this.isDone }) {
    this.#number = number;
    this.#keep(command ? [...this.#plays.filter((play) => play !== command), command] : this.#plays, isDone);
    return this.#sendFrom(this.#plays.length - 1);
  }

  flush() {
    this.#sendFrom(0);
  }

  // Forgets what the view shows. Returns true if the turn has ended without the play that was sent.
  settle({ number, phase, me, top }) {
    if (number === this.#number && phase === "playing") {
      this.#keep(this.#plays.slice(this.#plays.indexOf(me.held?.command) + 1), this.isDone === me.is_done ? null : this.isDone);
      return false;
    }
    const wasMissed = top?.number === this.#number && this.command !== null && this.command !== me.last?.command;
    this.#keep([], null);
    return wasMissed;
  }

  // The server drops the "done" that follows a refused play.
  refused({ command }) {
    const dropsDone = command === this.command || command?.endsWith("done");
    this.#keep(this.#plays.filter((play) => play !== command), dropsDone ? null : this.isDone);
  }

  #sendFrom(index) {
    for (const play of this.#plays.slice(Math.max(0, index), -1)) this.#send(this.#number, play);
    const last = [this.command, this.isDone !== null && (this.isDone ? "done" : "not-done")].filter(Boolean);
    return last.length === 0 || this.#send(this.#number, ...last);
  }

  #keep(plays, isDone) {
    [this.#plays, this.isDone] = [plays, isDone];
    remember(this.#key, plays.length > 0 || isDone !== null ? { number: this.#number, plays, isDone } : null);
  }
}
