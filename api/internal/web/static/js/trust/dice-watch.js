import { commitmentTo, drawnDice, facesHold } from './draw.js';
import { asRead, noteGiven, tookGiven } from './given.js';
import { lastMove, movedBy } from './movement.js';
import { passedOver } from './passed-over.js';

/** @import { Alarms } from './alarms.js' */
/** @import { Devices } from './devices.js' */
/** @import { Given } from './given.js' */
/** @import { Movement } from './movement.js' */
/** @import { Nonces } from './nonces.js' */
/** @import { Die, Draw, JournalEvent, Seat } from '../types.js' */

/** @typedef {Record<string, {number: number, hash: string}>} Promised Commitments, by "seat/chain". */

/**
 * @typedef {object} Pledges What the journal so far has bound the next draws to.
 * @property {Promised} promised
 * @property {Given} given
 * @property {Movement} [movement]
 * @property {number} [rules] The newest version that a command has been marked with.
 * @property {Underway} [command]
 */

/**
 * @typedef {object} Underway The command that the latest open event is part of.
 * @property {number} first
 * @property {string} opening The type of its first open event.
 * @property {Movement} before
 * @property {Pick<JournalEvent, 'id' | 'seq'>} [roll]
 * @property {string} [nonce] The one that its draw says a witness gave in it.
 */

/** Checks each roll as it arrives: its secret, its faces, and that what is in this seat's name came from here. */
export class DiceWatch {
  /**
   * @param {string} origin
   * @param {Seat} seat
   * @param {Nonces} nonces
   * @param {Alarms} alarms
   * @param {Devices} devices
   */
  constructor(origin, seat, nonces, alarms, devices) {
    this.devices = devices;
    this.origin = origin;
    this.seat = seat;
    this.nonces = nonces;
    this.alarms = alarms;
  }

  /**
   * Checks an event, and adds to the pledges any that it makes.
   * @param {JournalEvent} event
   * @param {Pledges} pledges
   * @returns {boolean} Whether it held a draw.
   */
  check(event, pledges) {
    const data = event.data ?? {};
    const before = pledges.movement ?? { open: 0, secret: 0 };
    pledges.movement = movedBy(before, event);
    if (event.type === 'sealed') return false;
    if (pledges.command?.first !== event.first) pledges.command = { first: event.first, opening: event.type, before };
    if (data.draw) this.#checkDraw(event, data.draw, data.dice, pledges, pledges.command);
    if (event.command) this.#checkCommand(event, event.command, pledges);
    if (event.type === 'commitment.made') this.#checkCommitment(event, pledges.promised);
    if (drawnDice(data.dice ?? []).length > 0 && !data.draw && event.type !== 'roll.corrected') {
      this.#badRoll(event, 'It claims drawn dice, but shows no draw.');
    }
    if (data.nonce?.seat === this.seat.id) this.#claim(event, data.nonce.value);
    noteGiven(pledges.given, event);
    return Boolean(data.draw);
  }

  /**
   * @param {JournalEvent} event
   * @param {Draw} draw
   * @param {Die[]} dice
   * @param {Pledges} pledges
   * @param {Underway} command
   */
  #checkDraw(event, draw, dice, { promised, given }, command) {
    command.roll = { id: event.id, seq: event.seq };
    const chain = `${draw.seat}/${draw.chain}`;
    const hash = commitmentTo(draw.secret);
    const known = promised[chain];
    promised[chain] = draw.next;
    // Other seats' secret rolls come sealed, so their secret chains have gaps.
    const isFollowed = draw.chain === 'open' || draw.seat === this.seat.id || known?.number === draw.number;
    if (known && isFollowed && (known.hash !== hash || known.number !== draw.number)) {
      this.#badRoll(event, 'Its secret is not the one that the host had committed to.');
    } else if (!tookGiven(given, event, draw, command.opening === 'roll.witnessed')) {
      this.#badRoll(event, 'Its nonces are not those that had been given before the last.');
    } else if (!facesHold(this.origin, draw, dice)) {
      this.#badRoll(event, 'Its faces are not those that its secret and nonces give.');
    }
    if (draw.witness) this.#checkWitness(event, draw, command);
    if (draw.seat === this.seat.id) this.#checkOwnRoll(event, draw, command);
    for (const nonce of draw.nonces) {
      if (nonce.seat === this.seat.id) this.#claim(event, nonce.value);
    }
    this.#checkPassedOver(event, draw, drawnDice(dice));
  }

  /**
   * @param {JournalEvent} event
   * @param {Draw} draw
   * @param {Underway} command
   */
  #checkWitness(event, draw, command) {
    const last = draw.nonces.at(-1);
    const mine = this.nonces.find(last?.value);
    // A sealed event may be chat that was redacted since. Only the witness's own page, which was there, holds it against the host.
    const [saw, moved] = mine ? [mine.saw, lastMove(command.before, event)] : [draw.saw, command.before.open];
    command.nonce = last?.value;
    if (draw.witness === this.seat.id && !mine) this.devices.foreign(event);
    if (last?.seat !== draw.witness || (draw.witness !== draw.seat && command.opening !== 'roll.witnessed')) {
      this.#badRoll(event, 'It is graded witnessed, but its witness did not give the last nonce.');
    } else if (mine && mine.commitment !== commitmentTo(draw.secret)) {
      this.#badRoll(event, 'Its last nonce is one that this page made for another roll.');
    } else if (saw !== undefined && moved > saw) {
      this.#badRoll(
        event,
        'It is graded witnessed, but the game was changed after its last nonce was made. The host could have chosen its faces.',
      );
    }
  }

  /**
   * @param {JournalEvent} event
   * @param {Draw} draw
   * @param {Underway} command
   */
  #checkOwnRoll(event, draw, { opening }) {
    const isAnswer = opening === 'roll.witnessed';
    const own = draw.nonces.at(isAnswer ? -2 : -1);
    if (own?.seat !== this.seat.id || !this.nonces.find(own.value)) return this.devices.foreign(event);
    if (draw.witness === this.seat.id) return;
    if (!draw.witness && !draw.unwitnessed && this.seat.role === 'player') {
      this.#badRoll(event, 'It has your nonce, but does not name you as its witness.');
    } else if (
      draw.chain === 'open' &&
      !(opening === 'witness.missed' && this.nonces.unanswered(commitmentTo(draw.secret)).some((sent) => sent.open?.witness))
    ) {
      this.alarms.raise({
        id: `unasked/${event.id}`,
        seq: event.seq,
        mild: true,
        title: draw.witness ? 'Another seat witnessed your roll' : 'Your roll counts only as host',
        text: 'The game moved as you rolled, and this page gave no fresh nonce. That is usual only if it was out of touch or out of sight.',
      });
    }
  }

  /**
   * @param {JournalEvent} event
   * @param {NonNullable<JournalEvent['command']>} command
   * @param {Pledges} pledges
   */
  #checkCommand(event, { input, rules }, pledges) {
    const { nonce: drawn, roll = event } = pledges.command ?? {};
    if (this.nonces.isAltered(input)) {
      this.#badRoll(roll, 'It has a nonce from this page, in a command that this page did not send.');
    } else if (drawn !== undefined && drawn !== asRead(input.nonce)) {
      this.#badRoll(roll, 'Its last nonce is not the one in its command.');
    }
    if (rules < (pledges.rules ?? 0)) {
      this.alarms.raise({
        id: `rules/${pledges.rules}-${rules}`,
        seq: event.seq,
        title: 'The host has gone back to older rules',
        text: `Play was under version ${pledges.rules} of the rules, and is now under version ${rules}, which checks less. Ask the GM whether an older Skald is running.`,
      });
    }
    pledges.rules = Math.max(pledges.rules ?? 0, rules);
  }

  /**
   * @param {JournalEvent} event
   * @param {Promised} promised
   */
  #checkCommitment(event, promised) {
    const { seat, chain, number, hash, retired } = event.data;
    promised[`${seat}/${chain}`] = { number, hash };
    if (retired) this.#checkPassedOver(event, { seat, chain, number: number - 1, secret: retired, nonces: [] }, []);
  }

  /**
   * @param {JournalEvent} event
   * @param {string} value
   */
  #claim(event, value) {
    if (this.nonces.find(value)) this.nonces.settle(value);
    else this.devices.foreign(event);
  }

  /**
   * Says so if a secret was used up without a nonce that this page sent for it.
   * @param {JournalEvent} event
   * @param {Pick<Draw, 'seat' | 'chain' | 'number' | 'secret' | 'nonces' | 'witness'>} draw
   * @param {Die[]} fell
   */
  #checkPassedOver(event, draw, fell) {
    for (const { value, open } of this.nonces.unanswered(commitmentTo(draw.secret))) {
      // Every device on a seat answers as the GM's witness, and only the quickest is heard.
      const wasBeaten = open?.witness && !open.again && draw.witness === this.seat.id;
      if (open && !wasBeaten) this.alarms.raise(passedOver(this.origin, event, draw, fell, { seat: this.seat.id, value }, open));
      this.nonces.settle(value);
    }
  }

  /**
   * @param {Pick<JournalEvent, 'id' | 'seq'>} event
   * @param {string} text
   */
  #badRoll(event, text) {
    this.alarms.raise({ id: `draw/${event.id}`, seq: event.seq, title: 'A roll does not check out', text });
  }
}
