/** @import { Api } from '../lib/api.js' */
/** @import { Alarms } from './alarms.js' */
/** @import { Keeper } from './keeper.js' */
/** @import { JournalEvent } from '../types.js' */

/** The events that this page has found in the signed journal. */
export class Checked {
  /** @type {Map<number, JournalEvent>} */
  events = new Map();

  /**
   * @param {Api} api
   * @param {Keeper} keeper
   * @param {Alarms} alarms
   */
  constructor(api, keeper, alarms) {
    this.api = api;
    this.keeper = keeper;
    this.alarms = alarms;
  }

  /** @param {JournalEvent[]} events From the feed, as their hashed bytes have them. */
  take(events) {
    for (const event of events) if (event.data?.dice) this.events.set(event.seq, event);
  }
}
