/** @import { Api } from './api.js' */
/** @import { CheckedEntry } from '../trust/claims.js' */
/** @import { Entry } from '../types.js' */

/** @typedef {'before' | 'after'} Side */
/** @typedef {{at: number, late?: number}} Spot A moment, and perhaps the seq of a late entry that is read there. */

const reach = 60;
const margin = 12;
const mostKept = 600;

/**
 * @param {Entry} entry
 * @returns {Spot}
 */
export function spotOf({ seq, after }) {
  return after ? { at: after, late: seq } : { at: seq };
}

/** The entries on either side of a moment, and as far as the reader has scrolled. Stepping within them needs no request. */
export class NearbyEntries {
  /** @type {CheckedEntry[]} */
  entries = [];
  /** Whose entries it should hold, or "" for everyone's. */
  character = '';
  /** @type {string | undefined} Whose it does hold. */
  #held;
  /** Whether the journal has no more on each side. */
  ended = { before: false, after: false };
  #isStale = false;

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

  /** Has the same stretch read again, since the journal has changed. */
  forget() {
    this.#isStale = true;
  }

  /**
   * The index of the late entry with a seq, or -1.
   * @param {number | undefined} seq
   */
  indexOfLate(seq) {
    return seq ? this.entries.findIndex((entry) => entry.after && entry.seq === seq) : -1;
  }

  /**
   * How many of its entries have been read at a spot, with all of the command there.
   * @param {Spot} spot
   */
  countTo({ at, late }) {
    return this.indexOfLate(late) + 1 || this.entries.filter(({ after, first }) => (after ? after < at : first <= at)).length;
  }

  /**
   * Whether it has enough entries around a spot.
   * @param {Spot} spot
   */
  covers(spot) {
    const { entries, ended } = this;
    const read = this.countTo(spot);
    if (spot.late && this.indexOfLate(spot.late) < 0) return false;
    return (ended.before || read >= margin) && (ended.after || entries.length - read >= margin);
  }

  /** @param {Spot} spot */
  async loadAround(spot) {
    const { character } = this;
    const wasStale = this.#isStale;
    const isNear = this.#held === character && this.covers(spot);
    if (isNear && !wasStale) return;
    [this.#isStale, this.#held] = [false, undefined];
    const read = isNear ? Math.max(this.countTo(spot) - 1, 0) : 0;
    const before = await this.#run(spot, 'before', read);
    // Going on from the last of those leaves out nothing, however many late entries share a place.
    const last = before.entries.at(-1);
    const after = await this.#run(last ? spotOf(last) : { at: 0 }, 'after', isNear ? this.entries.length - read : 0);
    this.entries = await this.check([...before.entries, ...after.entries]);
    this.ended = { before: before.ended, after: after.ended };
    this.#held = character;
  }

  /**
   * Adds more on one side, and lets go of the other if it then has too many.
   * @param {Side} side
   */
  async extend(side) {
    const edge = this.entries.at(side === 'before' ? 0 : -1);
    if (!edge || this.ended[side]) return;
    const { entries, ended } = await this.#run(spotOf(edge), side, 2 * reach);
    const more = await this.check(entries);
    const all = side === 'before' ? [...more, ...this.entries] : [...this.entries, ...more];
    this.entries = side === 'before' ? all.slice(0, mostKept) : all.slice(-mostKept);
    if (all.length > mostKept) this.ended = { before: false, after: false };
    this.ended[side] = ended;
  }

  /**
   * Reads in one direction until there are enough entries to show, or no more.
   * @param {Spot} from
   * @param {Side} direction
   * @param {number} wanted
   */
  async #run(from, direction, wanted) {
    const most = Math.max(wanted, reach);
    // One more than it keeps, to learn whether the journal ends there.
    const limit = most + 1;
    /** @type {Entry[]} */
    let entries = [];
    let ended = false;
    for (let edge = from; !ended && entries.length < Math.max(wanted, 2 * margin);) {
      // Nothing is before the first event, so the server would not look for a late entry there.
      const seq = edge.late && direction === 'before' ? Math.max(edge.at, 2) : edge.at;
      const query = { [direction]: seq, late: edge.late, in_place: true, limit, character: this.character };
      /** @type {Entry[]} */
      const page = (await this.api.get('/entries', query)).entries;
      const shown = page.filter(this.isShown);
      entries = direction === 'before' ? [...shown, ...entries] : [...entries, ...shown];
      ended = page.length < limit;
      if (!ended) edge = spotOf(page[direction === 'before' ? 0 : page.length - 1]);
    }
    return { entries: direction === 'before' ? entries.slice(-most) : entries.slice(0, most), ended: ended && entries.length <= most };
  }

  /**
   * The entries of the last command at or before a spot.
   * @param {Spot} spot
   */
  commandAt(spot) {
    const last = this.entries[this.countTo(spot) - 1];
    return this.entries.filter((entry) => entry.first === last?.first);
  }

  /**
   * The spot one command on or back, or undefined at the end.
   * @param {Spot} spot
   * @param {1 | -1} direction
   */
  step(spot, direction) {
    const next = this.entries[direction > 0 ? this.countTo(spot) : this.entries.indexOf(this.commandAt(spot)[0]) - 1];
    return next && spotOf(next);
  }
}
