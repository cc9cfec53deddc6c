import { dieName } from '../lib/words.js';
import { commitmentTo, drawFaces, drawnDice, facesHold } from './draw.js';
import { noteGiven, tookGiven } from './given.js';

/** @import { Alarms } from './alarms.js' */
/** @import { Devices } from './devices.js' */
/** @import { Given } from './given.js' */
/** @import { Nonces, Sent } from './nonces.js' */
/** @import { Die, Draw, JournalEvent, Seat } from '../types.js' */

/** @typedef {Record<string, {number: number, hash: string}>} Promised Commitments, by "seat/chain". */
/** @typedef {{promised: Promised, given: Given}} Pledges What the journal so far has bound the next draws to. */

const usualDice = [4, 6, 8, 10, 12, 20];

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
    if (data.draw) this.#checkDraw(event, data.draw, data.dice, pledges);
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
   */
  #checkDraw(event, draw, dice, { promised, given }) {
    const chain = `${draw.seat}/${draw.chain}`;
    const hash = commitmentTo(draw.secret);
    const known = promised[chain];
    promised[chain] = draw.next;
    // Other seats' secret rolls come sealed, so their secret chains have gaps.
    const isFollowed = draw.chain === 'open' || draw.seat === this.seat.id || known?.number === draw.number;
    if (known && isFollowed && (known.hash !== hash || known.number !== draw.number)) {
      this.#badRoll(event, 'Its secret is not the one that the host had committed to.');
    } else if (!tookGiven(given, event, draw)) {
      this.#badRoll(event, 'Its nonces are not those that had been given before the last.');
    } else if (!facesHold(this.origin, draw, dice)) {
      this.#badRoll(event, 'Its faces are not those that its secret and nonces give.');
    }
    const last = draw.nonces.at(-1);
    if (draw.seat === this.seat.id || draw.witness === this.seat.id) {
      const gaveLast = last?.seat === this.seat.id && this.nonces.find(last.value)?.commitment === hash;
      if (!gaveLast) this.devices.foreign(event);
    }
    for (const nonce of draw.nonces) {
      if (nonce.seat === this.seat.id) this.#claim(event, nonce.value);
    }
    this.#checkPassedOver(event, draw, drawnDice(dice));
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
   * Says so if a secret was used up without the nonce that this page sent for it.
   * @param {JournalEvent} event
   * @param {Pick<Draw, 'seat' | 'chain' | 'number' | 'secret' | 'nonces'>} draw
   * @param {Die[]} fell
   */
  #checkPassedOver(event, draw, fell) {
    const sent = this.nonces.unanswered(commitmentTo(draw.secret));
    if (!sent?.open) return;
    const { witness, label } = sent.open;
    const earlier = draw.nonces.filter((nonce, i) => witness || nonce.seat !== this.seat.id || i < draw.nonces.length - 1);
    const withMine = { ...draw, nonces: [...earlier, { seat: this.seat.id, value: sent.value }] };
    const faces = this.#wouldHaveBeen(withMine, witness ? fell.map((die) => die.sides) : sent.open.dice);
    this.alarms.raise({
      id: `passed/${event.id}`,
      seq: event.seq,
      mild: witness,
      title: witness ? "The GM's roll went ahead without your nonce" : 'Your roll was passed over',
      text: witness
        ? `This page answered as its witness, perhaps too late. With your nonce, ${faces}.`
        : `You sent “${label}”, and it never reached the journal. Its secret has now been used up without it. With your nonce, ${faces}.`,
    });
    this.nonces.settle(sent.value);
  }

  /**
   * @param {Pick<Draw, 'seat' | 'chain' | 'number' | 'secret' | 'nonces'>} draw
   * @param {NonNullable<Sent['open']>['dice']} dice
   */
  #wouldHaveBeen(draw, dice) {
    if (dice.length > 0) {
      return `the dice would have been ${drawFaces(this.origin, draw, dice)
        .map((face, i) => `${dieName(dice[i])} = ${face}`)
        .join(', ')}`;
    }
    return `its first die would have been ${usualDice.map((sides) => `${drawFaces(this.origin, draw, [sides])} on a d${sides}`).join(', ')}`;
  }

  /**
   * @param {JournalEvent} event
   * @param {string} text
   */
  #badRoll(event, text) {
    this.alarms.raise({ id: `draw/${event.id}`, seq: event.seq, title: 'A roll does not check out', text });
  }
}
