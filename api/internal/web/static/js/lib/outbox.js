import { isPassing } from './api.js';
import { recall, remember } from './store.js';
import { backOff, doubleTap, oneAtATime } from './time.js';
import { randomHex } from '../trust/bytes.js';

/** @import { Api } from './api.js' */
/** @import { Command, Receipt } from '../types.js' */

/**
 * @typedef {object} Letter A command on its way.
 * @property {Command} command
 * @property {string} label What to call it while it waits.
 * @property {string} [draft] The form that it came from.
 * @property {Record<string, unknown>} [typed] What to hand back to the composer if it is refused.
 * @property {number[]} [dice] Set if it draws: the sides of its dice, as far as the page knows them.
 * @property {string} [key] Its idempotency key.
 * @property {Command} [sent] The command as first sent, nonce and all. Every resend is the same.
 */

/**
 * @typedef {object} Post
 * @property {(letter: Letter) => Promise<void>} ready Resolves when it is a good time to try.
 * @property {(letter: Letter) => Command} seal Adds the nonce.
 * @property {(letter: Letter, receipt: Receipt) => void} delivered
 * @property {(letter: Letter, error: unknown, awaited: boolean) => void} refused
 * @property {() => void} changed
 */

/** Sends commands in order, each until it has an answer, even across a reload. */
export class Outbox {
  /** @type {Map<string, {promise: Promise<Receipt>, resolve: (receipt: Receipt) => void, reject: (error: unknown) => void}>} */
  #awaited = new Map();
  /** @type {{text: string, at: number, promise: Promise<Receipt>} | null} */
  #last = null;
  /** Why the first letter is still here, once a try has failed. */
  stalled = '';

  /**
   * @param {Api} api
   * @param {string} name Where it is stored.
   * @param {Post} post
   */
  constructor(api, name, post) {
    this.api = api;
    this.name = name;
    this.post = post;
    this.flush = oneAtATime(() => this.#drain());
  }

  /** @returns {Letter[]} */
  get letters() {
    return recall(this.name, []);
  }

  /** @param {Letter[]} letters */
  #keep(letters) {
    remember(this.name, letters.length ? letters : null);
    this.post.changed();
  }

  /**
   * Queues a command. A double tap, or a form sent again while it waits, joins the first.
   * @param {Letter} letter
   * @returns {Promise<Receipt>}
   */
  send(letter) {
    const text = JSON.stringify(letter.command);
    if (this.#last?.text === text && performance.now() - this.#last.at < doubleTap) return this.#last.promise;
    const waiting = this.letters.find((other) => letter.draft && other.draft === letter.draft && JSON.stringify(other.command) === text);
    const key = waiting?.key ?? randomHex();
    if (!waiting) this.#keep([...this.letters, { ...letter, key }]);
    const promise = this.#await(key);
    const last = (this.#last = { text, at: performance.now(), promise });
    promise.catch(() => (last.at = -Infinity));
    void this.flush();
    return promise;
  }

  /** @param {string} key */
  #await(key) {
    const known = this.#awaited.get(key);
    if (known) return known.promise;
    /** @type {any} */
    const settlers = {};
    /** @type {Promise<Receipt>} */
    const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
    this.#awaited.set(key, { promise, ...settlers });
    return promise;
  }

  async #drain() {
    for (let letter = this.letters[0]; letter; letter = this.letters[0]) {
      const key = letter.key ?? '';
      const answer = await this.#deliver(letter, key);
      const awaited = this.#awaited.get(key);
      this.#awaited.delete(key);
      this.stalled = '';
      this.#keep(this.letters.filter((other) => other.key !== key));
      if (answer.receipt) {
        this.post.delivered(letter, answer.receipt);
        awaited?.resolve(answer.receipt);
      } else {
        this.post.refused(letter, answer.error, Boolean(awaited));
        awaited?.reject(answer.error);
      }
    }
  }

  /**
   * @param {Letter} letter
   * @param {string} key
   * @returns {Promise<{receipt?: Receipt, error?: unknown}>}
   */
  async #deliver(letter, key) {
    for (let failures = 0; ; failures++) {
      await this.post.ready(letter);
      // Another tab may have sealed it meanwhile.
      letter.sent ??= this.letters.find((other) => other.key === key)?.sent ?? this.post.seal(letter);
      this.#keep(this.letters.map((other) => (other.key === key ? letter : other)));
      try {
        return { receipt: await this.api.post('/commands', letter.sent, { 'Idempotency-Key': key }) };
      } catch (error) {
        if (!isPassing(error)) return { error };
        this.stall(/** @type {Error} */ (error).message);
        await backOff(failures);
      }
    }
  }

  /** @param {string} why */
  stall(why) {
    if (why === this.stalled) return;
    this.stalled = why;
    this.post.changed();
  }
}
