// What a player has sent for this turn. It is kept until a view shows it, and sent again after a cut.
import { recalled, remember } from "../memory.js";

export class Outbox {
  #send;
  #key;
  #number = 0;
  command = null;
  isDone = null;

  constructor(participant, send) {
    [this.#key, this.#send] = [`answer.${participant}`, send];
    const kept = recalled(this.#key, {});
    [this.#number, this.command, this.isDone] = [kept.number ?? 0, kept.command ?? null, kept.isDone ?? null];
  }

  // Returns false if it must wait for the link.
  post(number, changes) {
    if (number !== this.#number) this.#set({ command: null, isDone: null });
    this.#number = number;
    this.#set(changes);
    return this.flush();
  }

  flush() {
    const commands = [this.command, this.isDone !== null && (this.isDone ? "done" : "not-done")].filter(Boolean);
    return commands.length === 0 || this.#send(this.#number, ...commands);
  }

  // Forgets what the view shows. Returns true if the turn has ended without the play that was sent.
  settle({ number, phase, me, top }) {
    const isOver = number !== this.#number || phase !== "playing";
    const counted = top?.number === this.#number ? me?.last : null;
    const wasMissed = isOver && Boolean(this.command) && this.command !== counted?.command;
    this.#set({
      command: isOver || this.command === me?.held?.command ? null : this.command,
      isDone: isOver || this.isDone === me?.is_done ? null : this.isDone,
    });
    return wasMissed;
  }

  // The server drops what follows a refused command.
  refused({ command }) {
    if (command === this.command) this.#set({ command: null, isDone: null });
    else if (command?.endsWith("done")) this.#set({ isDone: null });
  }

  #set(changes) {
    Object.assign(this, changes);
    const isEmpty = this.command === null && this.isDone === null;
    remember(this.#key, isEmpty ? null : { number: this.#number, command: this.command, isDone: this.isDone });
  }
}
