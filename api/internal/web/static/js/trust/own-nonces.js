import { commitmentTo, drawnDice } from './draw.js';
import { passedOver, replacedUnseen } from './passed-over.js';

/** @import { Alarms } from './alarms.js' */
/** @import { Devices } from './devices.js' */
/** @import { Nonces } from './nonces.js' */
/** @import { Die, Draw, JournalEvent, Seat } from '../types.js' */

/**
 * Follows what becomes of this page's nonces, and notices any in its seat's name that it did not make.
 * `shown` gathers those that the feed has shown, to be retired once it is signed.
 */
export class OwnNonces {
  /**
   * @param {string} origin
   * @param {Seat} seat
   * @param {Nonces} nonces
   * @param {Alarms} alarms
   * @param {Devices} devices
   */
  constructor(origin, seat, nonces, alarms, devices) {
    this.origin = origin;
    this.seat = seat;
    this.nonces = nonces;
    this.alarms = alarms;
    this.devices = devices;
  }

  /**
   * @param {JournalEvent} event
   * @param {Draw} draw
   * @param {string} opening The type of its command's first event.
   * @param {unknown[]} shown
   */
  takeDraw(event, draw, opening, shown) {
    const isMine = (/** @type {Draw['nonces'][0] | undefined} */ nonce) => nonce?.seat === this.seat.id && this.nonces.find(nonce.value);
    const isOwnRoll = draw.seat === this.seat.id;
    const isFromHere = isOwnRoll && isMine(draw.nonces.at(opening === 'roll.witnessed' ? -2 : -1));
    if ((isOwnRoll && !isFromHere) || (draw.witness === this.seat.id && !isMine(draw.nonces.at(-1)))) this.devices.foreign(event);
    for (const nonce of draw.nonces) this.claim(event, nonce, shown);
    const wasLate = this.#passOver(event, draw, drawnDice(event.data.dice), shown);
    if (!isFromHere || draw.witness === this.seat.id || wasLate) return;
    this.alarms.raise({
      id: `unasked/${event.id}`,
      seq: event.seq,
      // A draw that gives no reason has none.
      mild: Boolean(draw.witness || draw.unwitnessed),
      title: draw.witness ? 'Another seat witnessed your roll' : 'Your roll counts only as host',
      text:
        draw.chain === 'secret'
          ? 'The game moved as you rolled, or since a roll of yours was refused, and a secret roll cannot ask for a fresh nonce.'
          : 'The game moved as you rolled, and this page gave no fresh nonce. That is usual only if it was out of touch or out of sight.',
    });
  }

  /**
   * @param {JournalEvent} event A commitment.made.
   * @param {string | undefined} replaced The hash that it takes the place of.
   * @param {unknown[]} shown
   */
  takeReplacement(event, replaced, shown) {
    const { seat, chain, number, retired } = event.data;
    if (retired) this.#passOver(event, { seat, chain, number: number - 1, secret: retired, nonces: [] }, [], shown);
    for (const { value, open } of this.#waitingFor(replaced ?? '', shown)) {
      if (open) this.alarms.raise(replacedUnseen(event, open));
      shown.push(value);
    }
  }

  /**
   * @param {JournalEvent} event
   * @param {Draw['nonces'][0]} nonce
   * @param {unknown[]} shown
   */
  claim(event, { seat, value }, shown) {
    if (seat !== this.seat.id) return;
    if (this.nonces.find(value)) shown.push(value);
    else this.devices.foreign(event);
  }

  /** @param {Pick<JournalEvent, 'id' | 'seq'>} roll One with a nonce from here, whose command's input this page cannot read. */
  inputHidden({ id, seq }) {
    const text = 'This page cannot tell whether it is the roll that you sent. That is seldom needed: check that it is what you chose.';
    this.alarms.raise({ id: `hidden/${id}`, seq, mild: true, title: 'The command behind your roll is sealed', text });
  }

  /**
   * @param {string} commitment
   * @param {unknown[]} shown
   */
  #waitingFor(commitment, shown) {
    return this.nonces.unanswered(commitment).filter(({ value }) => !shown.includes(value));
  }

  /**
   * Says so, and returns true, if a secret was used up without a nonce that this page sent for it.
   * @param {JournalEvent} event
   * @param {Pick<Draw, 'seat' | 'chain' | 'number' | 'secret' | 'nonces' | 'witness'>} draw
   * @param {Die[]} fell
   * @param {unknown[]} shown
   */
  #passOver(event, draw, fell, shown) {
    const waiting = this.#waitingFor(commitmentTo(draw.secret), shown);
    for (const { value, open } of waiting) {
      // Every device on a seat answers as the GM's witness, and only the quickest is heard.
      const wasBeaten = open?.witness && !open.again && draw.witness === this.seat.id;
      if (open && !wasBeaten) {
        const alarm = passedOver(this.origin, event, draw, fell, { seat: this.seat.id, value }, open);
        // A slip here, and then a roll on another device, does this. That roll is the alarm if it is disowned.
        this.alarms.raise({ ...alarm, mild: alarm.mild || !this.devices.isDenied });
      }
      shown.push(value);
    }
    return waiting.length > 0;
  }
}
