import { recall, remember } from '../lib/store.js';
import { rollInBrief, timeInBrief } from './brief.js';

/** @import { Alarms } from './alarms.js' */
/** @import { Draw, JournalEvent, Seat } from '../types.js' */

/**
 * @typedef {object} Foreign Something done in this seat's name with a nonce that was not made here.
 * @property {string} id Its event's.
 * @property {number} [seq]
 * @property {string} label
 * @property {string} [choice] The nonce of a choice of dice that has yet to be rolled.
 * @property {'asked' | 'mine' | 'disowned'} standing
 */

/** @typedef {{answer?: 'yes' | 'no', rolls: Foreign[]}} Known */

export const mostListed = 100;

/** What is known of the other devices that hold this seat. */
export class Devices {
  /**
   * @param {string} name Where it is stored.
   * @param {Seat} seat
   * @param {Alarms} alarms
   */
  constructor(name, seat, alarms) {
    this.name = name;
    this.seat = seat;
    this.alarms = alarms;
    if (seat.role !== 'player') return;
    // Released pages raised an alarm for each such roll, and never asked.
    for (const { id, seq } of alarms.withdraw('foreign')) this.#add({ id: id.slice('foreign/'.length), seq, label: `Roll #${seq}` });
  }

  /** @returns {Known} */
  get #known() {
    return recall(this.name, { rolls: [] });
  }

  /** Whether the player has said that they use another device. */
  get isShared() {
    return this.#known.answer === 'yes';
  }

  /** Whether the player has said that they do not. */
  get isDenied() {
    return this.#known.answer === 'no';
  }

  get isAsking() {
    return this.asked.length > 0;
  }

  /** The rolls that wait for an answer, oldest first. */
  get asked() {
    return this.#known.rolls.filter((roll) => roll.standing === 'asked');
  }

  /** The latest rolls that are put down to the player's other devices, oldest first. */
  get accepted() {
    return this.#known.rolls.filter((roll) => roll.standing === 'mine');
  }

  /**
   * Takes an event with a nonce in this seat's name that was not made here.
   * @param {JournalEvent} event
   */
  foreign(event) {
    // Scripts and the owner act in the GM's seat too, and nobody's trust rests on a GM's nonce.
    if (this.seat.role !== 'player') return;
    /** @type {Draw | undefined} */
    const draw = event.data.draw;
    const choice = draw ? undefined : event.data.nonce?.value;
    const label = `${this.#deed(event, draw)} (${timeInBrief(event.at)})`;
    const chosen = this.#known.rolls.find((roll) => roll.choice && draw?.nonces.some((nonce) => nonce.value === roll.choice));
    this.#add({ id: event.id, seq: event.seq, label, choice }, chosen);
  }

  /**
   * @param {JournalEvent} event
   * @param {Draw} [draw]
   */
  #deed(event, draw) {
    if (!event.data.dice) return 'A choice of dice';
    const isWitnessOnly = draw?.witness === this.seat.id && draw.seat !== this.seat.id;
    return `${isWitnessOnly ? 'Witnessing a' : 'A'} roll of ${rollInBrief(event)}`;
  }

  /**
   * @param {Omit<Foreign, 'standing'>} found
   * @param {Foreign} [chosen] The choice that led to it, whose place it takes.
   */
  #add(found, chosen) {
    const { answer, rolls } = this.#known;
    if (rolls.some((roll) => roll.id === found.id)) return;
    /** @type {Foreign} */
    const roll = { ...found, standing: chosen?.standing ?? (answer ? standingAfter(answer) : 'asked') };
    if (roll.standing === 'disowned') this.#raise(roll);
    this.#keep({ answer, rolls: [...rolls.filter((other) => other.id !== chosen?.id), roll].slice(-mostListed) });
  }

  /**
   * Answers for the rolls that were asked about, and for those to come.
   * @param {'yes' | 'no'} answer
   */
  answer(answer) {
    if (answer === 'no') for (const roll of this.asked) this.#raise(roll);
    const standing = standingAfter(answer);
    this.#keep({ answer, rolls: this.#known.rolls.map((roll) => (roll.standing === 'asked' ? { ...roll, standing } : roll)) });
  }

  /** Has the next such roll asked about. */
  forgetAnswer() {
    this.#keep({ rolls: this.#known.rolls });
  }

  /** @param {Foreign} roll */
  disown(roll) {
    const known = this.#known;
    this.#raise(roll);
    this.#keep({ ...known, rolls: known.rolls.map((other) => (other.id === roll.id ? { ...other, standing: 'disowned' } : other)) });
  }

  /** @param {Foreign} roll */
  #raise({ id, seq, label, choice }) {
    this.alarms.raise({
      id: `disowned/${id}`,
      seq,
      roll: choice ? undefined : id,
      title: 'Someone else is rolling as you',
      text: `${label} was in your name. Dispute it${choice ? ' once it is rolled' : ''}, and ask the GM for a new link.`,
    });
  }

  /** @param {Known} known */
  #keep(known) {
    remember(this.name, known);
    this.alarms.onChange();
  }
}

/** @param {'yes' | 'no'} answer */
function standingAfter(answer) {
  return /** @type {Foreign['standing']} */ (answer === 'yes' ? 'mine' : 'disowned');
}
