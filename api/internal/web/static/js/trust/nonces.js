import { recall, remember } from '../lib/store.js';
import { randomHex } from './bytes.js';

/**
 * @typedef {object} Sent A nonce that this browser made.
 * @property {string} value
 * @property {string} commitment The hash of the secret that it was made for.
 * @property {Intent} [open] What it is for, until the journal shows it or its secret is revealed.
 */

/**
 * @typedef {object} Intent
 * @property {string} label
 * @property {number[]} dice
 * @property {boolean} [witness] Set if it answers a GM's roll.
 */

const settledKept = 3000;

/** The nonces sent from one seat. */
export class Nonces {
  /** @param {string} name Where they are stored. */
  constructor(name) {
    this.name = name;
  }

  /** @returns {Sent[]} */
  get #all() {
    return recall(this.name, []);
  }

  /**
   * Returns the nonce to send against a commitment. It is the same after a
   * refusal, so a host gains nothing by refusing a roll that it dislikes.
   * @param {string} commitment
   * @param {Intent} intent
   */
  nonceFor(commitment, intent) {
    const value = this.unanswered(commitment)?.value ?? randomHex();
    const others = this.#all.filter((sent) => sent.value !== value);
    const kept = others.filter((sent, i) => sent.open || i >= others.length - settledKept);
    remember(this.name, [...kept, { value, commitment, open: intent }]);
    return value;
  }

  /** @param {string} commitment */
  unanswered(commitment) {
    return this.#all.find((sent) => sent.open && sent.commitment === commitment);
  }

  /** @param {unknown} value */
  find(value) {
    return this.#all.find((sent) => sent.value === value);
  }

  /**
   * Retires a nonce, which others now know.
   * @param {unknown} value
   */
  settle(value) {
    if (this.find(value)?.open)
      remember(
        this.name,
        this.#all.map((sent) => (sent.value === value ? { ...sent, open: undefined } : sent)),
      );
  }
}
