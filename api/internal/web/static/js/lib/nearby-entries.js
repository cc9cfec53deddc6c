/** @import { Api } from './api.js' */
/** @import { CheckedEntry } from '../trust/claims.js' */
/** @import { Entry } from '../types.js' */

const reach = 60;
const margin = 12;

/** The entries on either side of a moment. Stepping within them needs no request. */
export class NearbyEntries {
  /** @type {CheckedEntry[]} */
  entries = [];
  /** Whose entries it holds, or "" for everyone's. */
  character = '';
  /** The moments that it has enough entries around. */
  #covers = [0, -1];
  #forgettings = 0;

  /**
   * @param {Api} api
   * @param {(entry: Entry) => boolean} isShown
   * @param {(entries: Entry[]) => Promise<CheckedEntry[]>} check
   */
  constructor(api, isShown, check) {
    this.check = check;
    this.api = api;
    this.isShown = isShown;
  }

  forget() {
    this.#covers = [0, -1];
    this.#forgettings++;
  }

  /** @param {number} at */
  async loadAround(at) {
    if (at >= this.#covers[0] && at <= this.#covers[1]) return;
    const forgettings = this.#forgettings;
    const [before, after] = await Promise.all([this.#run(at + 1, 'before'), this.#run(at, 'after')]);
    this.entries = await this.check([...before.entries, ...after.entries]);
    if (forgettings === this.#forgettings)
      this.#covers = [before.ended ? 0 : before.entries[margin - 1].seq, after.ended ? Infinity : (after.entries.at(-margin)?.seq ?? at)];
  }

  /**
   * Reads in one direction until there are enough entries to show, or no more.
   * @param {number} from
   * @param {'before' | 'after'} direction
   */
  async #run(from, direction) {
    /** @type {Entry[]} */
    let entries = [];
    for (let edge = from; entries.length < 2 * margin;) {
      /** @type {Entry[]} */
      const page = (await this.api.get('/entries', { [direction]: edge, limit: reach, character: this.character })).entries;
      const shown = page.filter(this.isShown);
      entries = direction === 'before' ? [...shown, ...entries] : [...entries, ...shown];
      if (page.length < reach) return { entries, ended: true };
      edge = page[direction === 'before' ? 0 : page.length - 1].seq;
    }
    return { entries, ended: false };
  }

  /**
   * The entries of the last command at or before a moment.
   * @param {number} at
   */
  commandAt(at) {
    const last = this.entries.filter((entry) => entry.first <= at).at(-1);
    return this.entries.filter((entry) => entry.first === last?.first);
  }

  /**
   * The moment one command on or back, or undefined at the end.
   * @param {number} at
   * @param {1 | -1} direction
   */
  step(at, direction) {
    if (direction > 0) return this.entries.find((entry) => entry.first > at)?.seq;
    const first = this.commandAt(at)[0]?.first ?? 0;
    return this.entries.filter((entry) => entry.first < first).at(-1)?.seq;
  }
}
