import { recall, remember } from '../lib/store.js';
import { count, reason } from '../lib/words.js';
import { fingerprint, openCheckpoint } from './checkpoint.js';
import { append, isPrefix, leafHash, rootOf } from './merkle.js';

/** @import { Api } from '../lib/api.js' */
/** @import { Alarms } from './alarms.js' */
/** @import { Checkpoint } from './checkpoint.js' */
/** @import { DiceWatch, Pledges } from './dice-watch.js' */
/** @import { Tree } from './merkle.js' */
/** @import { Frontier, JournalEvent } from '../types.js' */

/**
 * @typedef {object} Followed How far this seat has followed the journal, event by event.
 * @property {Checkpoint} checkpoint
 * @property {Tree} tree
 * @property {Pledges} pledges
 * @property {number} draws How many have been worked out again.
 */

/** @typedef {Checkpoint & {key: string, campaign: string}} Kept */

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

  get draws() {
    return this.#followed?.draws ?? 0;
  }

  /**
   * Checks the server's present head against what is kept.
   * @returns {Promise<{after: number, frontier: Frontier}>} Where the feed should start, and how the journal ends.
   */
  async meet() {
    // A copy that was imported has a new id, and should still hold what its original did.
    const kept = this.kept ?? recall(`checkpoint/${recall(`origin/${this.campaign.origin}`, '')}`, /** @type {Kept | null} */ (null));
    const followed = recall(this.followedName, /** @type {Followed | null} */ (null));
    /** @type {Frontier} */
    const frontier = await this.api.call('/frontier', { from: kept?.size }, {});
    const head = this.#open(frontier.checkpoint, frontier.key);
    const tree = { size: head.size, peaks: frontier.peaks };
    if (rootOf(tree) !== head.root) this.#astray(head, 'The hashes that it gave do not add up to its checkpoint.');
    const holds = !kept || (kept.origin === head.origin && isPrefix(kept, head, frontier.proof));
    if (kept && !holds) this.#forked(kept, head);
    else if (kept && kept.key !== frontier.key) this.#rekeyed(kept, frontier.key);

    this.#key = frontier.key;
    this.#recent.clear();
    this.#ahead = holds ? [...this.#ahead, head] : [head];
    this.#keep(head, !holds);
    if (holds && followed && followed.tree.size <= head.size && head.size - followed.tree.size <= longestCatchUp) {
      this.#followed = followed;
    } else {
      const promised = Object.fromEntries(frontier.commitments.map((made) => [`${made.seat}/${made.chain}`, made]));
      if (holds && followed) this.#skipped(followed, head);
      this.#followed = { checkpoint: head, tree, pledges: { promised, given: {} }, draws: followed?.draws ?? 0 };
    }
    this.#reach(this.#followed);
    return { after: this.#followed.tree.size, frontier };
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
    followed.tree = append(followed.tree, event.type === 'sealed' ? event.leaf : leafHash(stored ?? ''));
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
    if (!followed || signed === followed.checkpoint.signed) return;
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
      remember(this.followedName, followed);
    }
  }

  /**
   * @param {Checkpoint} checkpoint
   * @param {boolean} evenIfShorter
   */
  #keep(checkpoint, evenIfShorter) {
    const kept = this.kept;
    if (kept && !evenIfShorter && (kept.size > checkpoint.size || kept.signed === checkpoint.signed)) return;
    remember(`checkpoint/${this.campaign.id}`, { ...checkpoint, key: this.#key, campaign: this.campaign.id });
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

  /**
   * @param {Kept} kept
   * @param {Checkpoint} head
   */
  #forked(kept, head) {
    const isCopy = kept.campaign !== this.campaign.id;
    const now = head.size < kept.size ? `has only ${head.size.toLocaleString('en')}` : 'does not begin with those events';
    this.alarms.raise({
      id: `fork/${kept.root}`,
      mild: isCopy,
      title: isCopy ? 'This is a copy, and it lacks events that you saw' : 'The history has been changed',
      text:
        `This page kept the server's signature on ${count(kept.size, 'event')}. The journal that it serves now ${now}. ` +
        'It was rewritten, or brought back from an older copy. Download both checkpoints and show the table.',
      evidence: evidence(kept, head),
    });
  }

  /**
   * @param {Kept} kept
   * @param {string} key
   */
  #rekeyed(kept, key) {
    this.alarms.raise({
      id: `key/${key}`,
      mild: true,
      title: 'Another key now signs this campaign',
      text: `The history that you saw is intact. The key was ${fingerprint(kept.key)} and is now ${fingerprint(key)}, as after a move to another server.`,
      evidence: evidence(kept),
    });
  }

  /**
   * @param {Followed} followed
   * @param {Checkpoint} head
   */
  #skipped(followed, head) {
    this.alarms.raise({
      id: `skipped/${followed.checkpoint.root}`,
      mild: true,
      title: 'This page has skipped ahead',
      text:
        `The history that you saw is intact, but the rolls in the ${count(head.size - followed.tree.size, 'event')} since were not checked here. ` +
        'To check them, export the archive and run skald verify.',
    });
  }
}

/**
 * @param {{signed: string} | null} kept
 * @param {{signed: string}} [offered]
 */
function evidence(kept, offered) {
  return [
    ...(kept ? [{ name: 'kept.checkpoint', label: 'Your checkpoint', text: kept.signed }] : []),
    ...(offered ? [{ name: 'offered.checkpoint', label: "The server's checkpoint", text: offered.signed }] : []),
  ];
}
