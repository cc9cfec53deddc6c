import { recall, remember } from '../lib/store.js';
import { reason } from '../lib/words.js';
import { openCheckpoint } from './checkpoint.js';
import { evidence, forked, rekeyed, restored, skipped } from './history-alarms.js';
import { append, isPrefix, leafHash, rootOf } from './merkle.js';
import { findRestore } from './restore.js';
import { extendTrail, trailFrom } from './trail.js';
import { addUnchecked, dropUnchecked, keyOf, proofOfGrowth, uncheckedOf } from './unchecked.js';

/** @import { Api } from '../lib/api.js' */
/** @import { Alarms } from './alarms.js' */
/** @import { Checkpoint } from './checkpoint.js' */
/** @import { DiceWatch, Pledges } from './dice-watch.js' */
/** @import { Tree } from './merkle.js' */
/** @import { Trail } from './trail.js' */
/** @import { Unchecked } from './unchecked.js' */
/** @import { Frontier, JournalEvent } from '../types.js' */

/**
 * @typedef {object} Followed How far this seat has followed the journal, event by event.
 * @property {Checkpoint} checkpoint
 * @property {Tree} tree
 * @property {Pledges} pledges
 * @property {number} draws How many have been worked out again.
 * @property {Trail} trail
 * @property {number} [since] The size from which it has missed no event.
 * @property {string} [line] As in Kept.
 */

/**
 * @typedef {Checkpoint & {key: string, campaign: string, at?: number, line?: string}} Kept
 * `at` is when it was kept. `line` changes whenever a history takes the place of one that it does not extend.
 */

/** @typedef {{blank?: boolean, linked?: number}} Greeting That the browser had no record of a seat that has played, or the size of a link's checkpoint that held. */

// After a longer absence the page takes a proof in place of the events.
const longestCatchUp = 5000;

/** The feed has shown something that it cannot go on from. */
export class Astray extends Error {}

/** Keeps a campaign's newest checkpoint, and checks that the journal only ever grows from it. */
export class Keeper {
  /** @type {Followed | null} */
  #followed = null;
  /** @type {Checkpoint[]} Those seen before their events. */
  #ahead = [];
  /** @type {Map<number, Tree>} */
  #recent = new Map();
  #key = '';
  /** Whether the last meeting is over. Until then, a receipt may be of another history. */
  #hasMet = false;
  /** The latest time that the journal has shown, lest a slow clock here make an old restore look new. */
  #hostTime = 0;

  /**
   * @param {Api} api
   * @param {{id: string, origin: string, seat: string}} campaign
   * @param {DiceWatch} dice
   * @param {Alarms} alarms
   */
  constructor(api, campaign, dice, alarms) {
    this.api = api;
    this.campaign = campaign;
    this.dice = dice;
    this.alarms = alarms;
    this.followedName = `followed/${campaign.id}/${campaign.seat}`;
  }

  /** @returns {Kept | null} */
  get kept() {
    return recall(`checkpoint/${this.campaign.id}`, null);
  }

  /** The newest checkpoint that the feed's events are known to add up to. */
  get reached() {
    return this.#followed?.checkpoint;
  }

  get pledges() {
    return this.#followed?.pledges;
  }

  get draws() {
    return this.#followed?.draws ?? 0;
  }

  /** The size from which it has missed no event, if that is known. */
  get since() {
    return this.#followed?.since;
  }

  /** @returns {Greeting | null} What the player has yet to be told of how this browser began. */
  get greeting() {
    return recall(`greeting/${this.campaign.id}`, null);
  }

  set greeting(greeting) {
    remember(`greeting/${this.campaign.id}`, greeting);
    this.alarms.onChange();
  }

  /**
   * Checks the server's present head against what is kept.
   * @returns {Promise<{after: number, frontier: Frontier}>} Where the feed should start, and how the journal ends.
   */
  async meet() {
    this.#hasMet = false;
    const { id, origin } = this.campaign;
    // A copy that was imported has a new id, and should still hold what its original did.
    const kept = this.kept ?? recall(`checkpoint/${recall(`origin/${origin}`, '')}`, /** @type {Kept | null} */ (null));
    const followed = this.#recallFollowed();
    const waiting = uncheckedOf(origin).filter((each) => each.campaign === id || each.from === 'link');
    /** @type {Frontier} */
    const frontier = await this.api.call('/frontier', { from: kept?.size }, {});
    const head = { ...this.#open(frontier.checkpoint, frontier.key), key: frontier.key, campaign: id };
    const tree = { size: head.size, peaks: frontier.peaks };
    if (rootOf(tree) !== head.root) this.#astray(head, 'The hashes that it gave do not add up to its checkpoint.');
    const holds = !kept || (await this.#compare(kept, head, frontier.proof, followed?.trail));
    if (!kept && waiting.length === 0 && frontier.acted) this.greeting = { blank: true };
    for (const each of waiting) await this.#compareWaiting(each, head);

    this.#key = frontier.key;
    this.#recent.clear();
    this.#ahead = holds ? [...this.#ahead, head] : [head];
    this.#keep(head, !holds);
    if (holds && followed && followed.tree.size <= head.size && head.size - followed.tree.size <= longestCatchUp) {
      this.#followed = followed;
    } else {
      const promised = Object.fromEntries(frontier.commitments.map((made) => [`${made.seat}/${made.chain}`, made]));
      if (holds && followed) this.alarms.raise(skipped(followed.checkpoint, head));
      const start = { checkpoint: head, tree, trail: trailFrom(tree), since: head.size, line: this.kept?.line };
      this.#followed = { ...start, pledges: { promised, given: {} }, draws: followed?.draws ?? 0 };
    }
    this.#reach(this.#followed);
    this.#hasMet = true;
    return { after: this.#followed.tree.size, frontier };
  }

  #recallFollowed() {
    const followed = recall(this.followedName, /** @type {Followed | null} */ (null));
    // Another seat in this browser may have met a new history, and been told of it.
    if (!followed || followed.line !== this.kept?.line) return null;
    // Released pages kept no trail.
    return { ...followed, trail: followed.trail ?? trailFrom(followed.tree) };
  }

  /**
   * Reports whether the head extends a checkpoint, and tells the player whatever has changed.
   * @param {Kept} kept
   * @param {Kept} head
   * @param {string[]} proof
   * @param {Trail} [trail]
   */
  async #compare(kept, head, proof, trail) {
    if (kept.origin === head.origin && isPrefix(kept, head, proof)) {
      if (kept.key !== head.key) this.alarms.raise(rekeyed(kept, head));
      return true;
    }
    const restore = kept.campaign === head.campaign && kept.origin === head.origin && (await findRestore(this.api, kept, head, trail));
    if (restore) this.#noteTime(restore.at);
    this.alarms.raise(restore ? restored(kept, head, restore, trail) : forked(kept, head));
    return false;
  }

  /**
   * @param {Unchecked} waiting
   * @param {Kept} head
   */
  async #compareWaiting(waiting, head) {
    const key = keyOf(waiting, head.key);
    try {
      const kept = { ...waiting, ...this.#open(waiting.signed, key), key };
      const proof = kept.size < head.size ? await proofOfGrowth(this.api, kept.size, head.size) : [];
      if ((await this.#compare(kept, head, proof)) && waiting.from === 'link') this.greeting = { linked: kept.size };
    } catch (error) {
      if (!(error instanceof Astray)) throw error;
    }
    dropUnchecked(this.campaign.origin, waiting);
  }

  /** @param {string} at */
  #noteTime(at) {
    this.#hostTime = Date.parse(at) || this.#hostTime;
  }

  /**
   * Takes the feed's next event.
   * @param {{seq: number, stored?: string, leaf?: string}} message
   * @returns {JournalEvent} The event as its hashed bytes have it.
   */
  takeEvent({ seq, stored, leaf }) {
    const followed = this.#followed;
    if (!followed || seq !== followed.tree.size + 1) throw new Astray('The feed skipped or repeated an event.');
    const event = stored ? JSON.parse(stored) : { seq, type: 'sealed', leaf };
    const hash = event.type === 'sealed' ? event.leaf : leafHash(stored ?? '');
    followed.tree = append(followed.tree, hash);
    extendTrail(followed.trail, event, hash);
    this.#noteTime(event.at);
    if (this.dice.check(event, followed.pledges)) followed.draws++;
    this.#reach(followed);
    return event;
  }

  /**
   * Takes a checkpoint from the feed, or from a command's receipt.
   * @param {string} signed
   */
  takeCheckpoint(signed) {
    const followed = this.#followed;
    if (!followed || !this.#hasMet) {
      const { id, origin } = this.campaign;
      return addUnchecked(origin, { signed, key: this.kept?.key ?? '', campaign: id, at: Date.now(), from: 'receipt' });
    }
    if (signed === followed.checkpoint.signed) return;
    const checkpoint = this.#open(signed, this.#key);
    const past = checkpoint.size < followed.tree.size && this.#recent.get(checkpoint.size);
    if (past && rootOf(past) !== checkpoint.root)
      this.#astray(checkpoint, 'It signed a history other than the one that it showed this page.');
    this.#ahead.push(checkpoint);
    this.#reach(followed);
    this.#keep(checkpoint, false);
  }

  /**
   * Holds the events so far against every checkpoint of their size.
   * @param {Followed} followed
   */
  #reach(followed) {
    const { tree } = followed;
    this.#recent.set(tree.size, tree).delete(tree.size - 500);
    const due = this.#ahead.filter((checkpoint) => checkpoint.size === tree.size);
    this.#ahead = this.#ahead.filter((checkpoint) => checkpoint.size > tree.size);
    for (const checkpoint of due) {
      if (checkpoint.root !== rootOf(tree)) this.#astray(checkpoint, 'The events that it sent are not those that it signed.');
      followed.checkpoint = checkpoint;
      this.dice.signed(followed.pledges);
      remember(this.followedName, followed);
    }
  }

  /**
   * @param {Checkpoint} checkpoint
   * @param {boolean} isNewLine Whether it takes the place of one that it does not extend.
   */
  #keep(checkpoint, isNewLine) {
    const kept = this.kept;
    if (kept && !isNewLine && (kept.size > checkpoint.size || (kept.signed === checkpoint.signed && kept.at))) return;
    const [at, line] = [Math.max(Date.now(), this.#hostTime), isNewLine ? checkpoint.root : kept?.line];
    remember(`checkpoint/${this.campaign.id}`, { ...checkpoint, key: this.#key, campaign: this.campaign.id, at, line });
    remember(`origin/${checkpoint.origin}`, this.campaign.id);
  }

  /**
   * @param {string} signed
   * @param {string} key
   */
  #open(signed, key) {
    try {
      const checkpoint = openCheckpoint(signed, key);
      if (checkpoint.origin !== this.campaign.origin) throw new Error("It is another campaign's.");
      return checkpoint;
    } catch (error) {
      this.alarms.raise({
        id: `unsigned/${this.kept?.root}`,
        title: 'The server sent a bad checkpoint',
        text: `${reason(error)} Nothing since your last checkpoint can be proved.`,
        evidence: evidence(this.kept, { signed }),
      });
      throw new Astray(reason(error));
    }
  }

  /**
   * @param {Checkpoint} offered
   * @param {string} why
   * @returns {never}
   */
  #astray(offered, why) {
    const last = this.#followed?.checkpoint ?? this.kept;
    this.alarms.raise({
      id: `astray/${offered.root}`,
      title: 'The server contradicts itself',
      text: why,
      evidence: evidence(last, offered),
    });
    remember(this.followedName, null);
    this.#followed = null;
    this.#ahead = [];
    throw new Astray(why);
  }
}
