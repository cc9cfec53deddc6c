/** @import { Alarms } from './alarms.js' */
/** @import { JournalEvent, Seat } from '../types.js' */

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
  }

  /**
   * Takes an event with a nonce in this seat's name that was not made here.
   * @param {JournalEvent} event
   */
  foreign(event) {
    // Scripts and the owner act in the GM's seat too, and nobody's trust rests on a GM's nonce.
    if (this.seat.role !== 'player') return;
    this.alarms.raise({
      id: `foreign/${event.id}`,
      seq: event.seq,
      title: 'A roll in your name did not come from here',
      text: 'Unless you made it on another device, someone else is rolling as you. Dispute it, and ask the GM for a new link.',
    });
  }
}
