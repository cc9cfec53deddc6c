import { recall, remember } from '../lib/store.js';

/**
 * @typedef {object} Alarm Something that this page saw go wrong.
 * @property {string} id
 * @property {string} title
 * @property {string} text
 * @property {boolean} [mild] Set if bad Wi-Fi or a restored backup could explain it.
 * @property {number} [seq] The event concerned.
 * @property {{name: string, label: string, text: string}[]} [evidence] Files to download.
 * @property {boolean} [read]
 */

/** A campaign's alarms. They stay in this browser, with their evidence, after they are read. */
export class Alarms {
  /**
   * @param {string} campaign
   * @param {() => void} onChange
   */
  constructor(campaign, onChange) {
    this.name = `alarms/${campaign}`;
    this.onChange = onChange;
  }

  /** @returns {Alarm[]} */
  get all() {
    return recall(this.name, []);
  }

  /** @param {Alarm} alarm */
  raise(alarm) {
    if (!this.all.some((raised) => raised.id === alarm.id)) this.#keep([...this.all, alarm]);
  }

  /** @param {string} id */
  markRead(id) {
    this.#keep(this.all.map((alarm) => (alarm.id === id ? { ...alarm, read: true } : alarm)));
  }

  /** @param {Alarm[]} alarms */
  #keep(alarms) {
    remember(this.name, alarms);
    this.onChange();
  }
}
