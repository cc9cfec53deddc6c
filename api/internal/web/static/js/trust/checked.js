import { inSight } from '../lib/time.js';
import { leafHash, rootAround } from './merkle.js';

/** @import { Api } from '../lib/api.js' */
/** @import { Keeper } from './keeper.js' */
/** @import { JournalEvent } from '../types.js' */

/**
 * @typedef {object} Signed What the signed journal has at one seq.
 * @property {JournalEvent} [event] Absent if only remarks on it have come.
 * @property {(JournalEvent & {withdrawn?: boolean})[]} remarks Its corrections, rewordings and retraction, in order.
 * @property {boolean} [isRecounted] Set if an earlier roll in its conflict was corrected, which may change its outcome.
 */

const mostHeld = 2000;
/** The limit of GET /inclusions. */
const mostAsked = 500;
// How long a roll waits, in milliseconds, for the page's first checkpoint and then for the feed.
const checkpointPatience = 8000;
const feedPatience = 2000;

/** The rolls that this page has found in the signed journal: on the feed, or by a proof. */
export class Checked {
  /** @type {Map<number, Signed>} The least lately used comes first. */
  #held = new Map();
  /** @type {Map<string, number>} The seq of each conflict's first corrected roll. */
  #firstCorrected = new Map();
  /** @type {JournalEvent[]} From the feed, and under no checkpoint yet. */
  #unsigned = [];
  /** The seq of the feed's last event. */
  #fed = 0;
  /** The checkpoint up to which the feed has been taken in. */
  #reached = { size: 0, root: '' };
  #progress = new EventTarget();
  /** Counts the times that the feed has started from another place than it stopped at, as after a restore. */
  era = 0;

  /**
   * @param {Api} api
   * @param {Keeper} keeper
   */
  constructor(api, keeper) {
    this.api = api;
    this.keeper = keeper;
  }

  /**
   * @param {number} seq
   * @returns {Signed | undefined}
   */
  at(seq) {
    if (!this.#held.has(seq)) return undefined;
    const signed = this.#touch(seq);
    return { ...signed, isRecounted: (this.#firstCorrected.get(signed.event?.data?.conflict) ?? seq) < seq };
  }

  /** The feed is about to start. A restored journal uses seqs again, so only what it is known to begin with is kept. */
  resume() {
    const reached = this.keeper.reached ?? { size: 0, root: '' };
    if (this.#reached.root && reached.root !== this.#reached.root) {
      this.#held.clear();
      this.#firstCorrected.clear();
      this.era++;
    }
    for (const [seq, { remarks }] of this.#held) if ((remarks.at(-1)?.seq ?? seq) > reached.size) this.#held.delete(seq);
    [this.#unsigned, this.#fed, this.#reached] = [[], reached.size, reached];
    this.#progress.dispatchEvent(new Event('step'));
  }

  /** @param {JournalEvent[]} events From the feed, as their hashed bytes have them. */
  take(events) {
    for (const event of events) if (event.seq === ++this.#fed && concernsRolls(event)) this.#unsigned.push(event);
    if (this.#unsigned.length > mostHeld) {
      // What is held may lack a remark that is dropped here.
      this.#unsigned = [];
      this.#held.clear();
    }
    this.#reached = this.keeper.reached ?? this.#reached;
    for (const event of this.#unsigned) if (event.seq <= this.#reached.size) this.#hold(event);
    this.#unsigned = this.#unsigned.filter((event) => event.seq > this.#reached.size);
    this.#progress.dispatchEvent(new Event('step'));
  }

  /**
   * Waits a little for the feed, which brings a new roll at no cost, though perhaps after an answer that tells of it.
   * @param {number} seq
   */
  async awaitFeed(seq) {
    await inSight();
    await this.#until(() => this.#reached.size > 0, checkpointPatience);
    const wanted = Math.max(seq, this.keeper.kept?.size ?? 0);
    await this.#until(() => this.#reached.size >= wanted, feedPatience);
  }

  /**
   * @param {() => boolean} isDone
   * @param {number} patience
   * @returns {Promise<void>}
   */
  #until(isDone, patience) {
    return new Promise((resolve) => {
      const step = () => isDone() && stop();
      const stop = () => {
        clearTimeout(timer);
        this.#progress.removeEventListener('step', step);
        resolve();
      };
      const timer = setTimeout(stop, patience);
      this.#progress.addEventListener('step', step);
      step();
    });
  }

  /**
   * Asks once for a proof of these events under the kept checkpoint. A proof that fails alarms nobody: the keeper
   * may be about to find that the journal was restored.
   * @param {number[]} seqs
   * @returns {Promise<number[]>} Those of which the server says that this page now has all there is.
   */
  async prove(seqs) {
    const [{ kept }, era] = [this.keeper, this.era];
    const asked = seqs.filter((seq) => Number.isSafeInteger(seq) && seq > 0).slice(-mostAsked);
    if (!kept || !this.#reached.root || asked.length === 0) return [];
    try {
      /** @type {{stored: string[], hashes: string[], partly: number[]}} */
      const { stored, hashes, partly } = await this.api.call('/inclusions', { seq: asked.join(), size: kept.size }, {});
      const events = stored.map((text) => JSON.parse(text));
      const leaves = events.map(({ seq, type, leaf }, i) => ({ seq, hash: type === 'sealed' ? leaf : leafHash(stored[i]) }));
      if (era !== this.era || rootAround(leaves, hashes, kept.size) !== kept.root) return [];
      const open = events.filter((event) => event.type !== 'sealed');
      for (const event of open) this.#hold(event);
      return asked.filter((seq) => !partly.includes(seq) && (seq > kept.size || open.some((event) => event.seq === seq)));
    } catch {
      return [];
    }
  }

  /** @param {JournalEvent} event */
  #hold(event) {
    const { type, data } = event;
    // Redacted words must leave the page too.
    if (type === 'text.redacted') this.#held.clear();
    this.#touch(event.seq).event = event;
    if (type === 'roll.corrected' || type === 'text.amended') addRemark(this.#touch(data.seq), event);
    const conflict = type === 'roll.corrected' && this.#held.get(data.seq)?.event?.data?.conflict;
    if (conflict) this.#firstCorrected.set(conflict, Math.min(data.seq, this.#firstCorrected.get(conflict) ?? Infinity));
    if (data?.struck) this.#strike(event);
  }

  /**
   * Marks what a retraction strikes. A correction is withdrawn by it, unless it only goes with its roll.
   * @param {JournalEvent} retraction
   */
  #strike(retraction) {
    /** @type {{first: number, last: number}[]} */
    const spans = retraction.data.struck;
    const strikes = (/** @type {number} */ seq) => spans.some(({ first, last }) => seq >= first && seq <= last);
    for (const [seq, signed] of this.#held) {
      if (strikes(seq)) addRemark(signed, retraction);
      else
        signed.remarks = signed.remarks.map((each) =>
          each.type === 'roll.corrected' && strikes(each.seq) ? { ...each, withdrawn: true } : each,
        );
    }
  }

  /**
   * Returns what is held at a seq, making room for it if need be.
   * @param {number} seq
   */
  #touch(seq) {
    const signed = this.#held.get(seq) ?? { remarks: [] };
    this.#held.delete(seq);
    this.#held.set(seq, signed);
    if (this.#held.size > mostHeld) this.#held.delete(this.#held.keys().next().value ?? 0);
    return signed;
  }
}

/** @param {JournalEvent} event */
function concernsRolls({ type, data }) {
  return data?.grade || ['roll.corrected', 'text.amended', 'command.retracted', 'text.redacted'].includes(type);
}

/**
 * @param {Signed} signed
 * @param {JournalEvent} remark
 */
function addRemark(signed, remark) {
  signed.remarks = [...signed.remarks.filter(({ seq }) => seq !== remark.seq), remark].sort((a, b) => a.seq - b.seq);
}
