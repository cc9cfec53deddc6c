/** @import { Api } from './api.js' */
/** @import { CheckedEntry } from '../trust/claims.js' */
/** @import { Entry } from '../types.js' */

/** @typedef {'before' | 'after'} Side */

const reach = 60;
const margin = 12;
const mostKept = 600;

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
   * Whether it has enough entries around a moment.
   * @param {number} at
   */
  covers(at) {
    const { entries, ended } = this;
    return (ended.before || at >= entries[margin - 1]?.seq) && (ended.after || at <= entries[entries.length - margin]?.seq);
  }

  /** @param {number} at */
  async loadAround(at) {
    const { character } = this;
    const wasStale = this.#isStale;
    const isNear = this.#held === character && this.covers(at);
    if (isNear && !wasStale) return;
    [this.#isStale, this.#held] = [false, undefined];
    const [earlier, later] = isNear ? [this.entries.filter(({ seq }) => seq <= at), this.entries.filter(({ seq }) => seq > at)] : [[], []];
    const [before, after] = await Promise.all([this.#run(at + 1, 'before', earlier.length), this.#run(at, 'after', later.length)]);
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
    const { entries, ended } = await this.#run(edge.seq, side, 2 * reach);
    const more = await this.check(entries);
    const all = side === 'before' ? [...more, ...this.entries] : [...this.entries, ...more];
    this.entries = side === 'before' ? all.slice(0, mostKept) : all.slice(-mostKept);
    if (all.length > mostKept) this.ended = { before: false, after: false };
    this.ended[side] = ended;
  }

  /**
   * Reads in one direction until there are enough entries to show, or no more.
   * @param {number} from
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
      /** @type {Entry[]} */
      const page = (await this.api.get('/entries', { [direction]: edge, limit, character: this.character })).entries;
      const shown = page.filter(this.isShown);
      entries = direction === 'before' ? [...shown, ...entries] : [...entries, ...shown];
      ended = page.length < limit;
      edge = page.at(direction === 'before' ? 0 : -1)?.seq ?? edge;
    }
    return { entries: direction === 'before' ? entries.slice(-most) : entries.slice(0, most), ended: ended && entries.length <= most };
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
