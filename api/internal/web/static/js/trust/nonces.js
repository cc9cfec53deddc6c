import { bytesToHex, sha256, utf8ToBytes } from '../../third_party/noble.js';
import { recall, remember } from '../lib/store.js';
import { randomHex } from './bytes.js';
import { asRead } from './given.js';

/** @import { Command } from '../types.js' */

/**
 * @typedef {object} Sent A nonce that this browser made.
 * @property {string} value
 * @property {string} commitment The hash of the secret that it was made for.
 * @property {number} [saw] The last event that had been checked when it was made. The host may have known it ever since.
 * @property {boolean} [witness] Set if it answers a declared roll.
 * @property {string[]} [inputs] A digest of each command that it was sent in.
 * @property {Intent} [open] What it is for, until the journal shows it or its secret is revealed.
 */

/**
 * @typedef {object} Intent
 * @property {string} label
 * @property {number[]} dice
 * @property {boolean} [witness] Set if it answers a declared roll.
 * @property {boolean} [again] Set if that roll was sent from here.
 */

const settledKept = 3000;

/** The nonces sent from one seat. */
export class Nonces {
  /** @param {string} name Where they are stored. */
  constructor(name) {
    this.name = name;
    if (!this.#seed) remember(`${name}/seed`, randomHex());
  }

  /** A witness's nonces follow from a secret of this browser's, so that its tabs give the same answer to the same asking. */
  get #seed() {
    return recall(`${this.name}/seed`, '');
  }

  /** @returns {Sent[]} */
  get #all() {
    return recall(this.name, []);
  }

  /**
   * Adds a nonce to a command. A roll's is the same after a refusal, and names the same journal,
   * so a host gains nothing by refusing a roll that it dislikes.
   * @param {Command} command
   * @param {{hash: string, seq?: number}} promise The commitment. Its seq is that of the event that made it, if the feed has shown one.
   * @param {number} checked The last event that has been checked.
   * @param {Intent} intent
   * @returns {Command}
   */
  addTo(command, { hash: commitment, seq = Infinity }, checked, intent) {
    const earlier = this.unanswered(commitment).find(({ open }) => open?.witness === intent.witness);
    const fresh = intent.witness && this.#seed ? digest([this.#seed, commitment, checked], 16) : randomHex();
    const { value, saw = 0, inputs = [] } = earlier ?? { value: fresh, saw: checked, inputs: [] };
    // A commitment that the signed journal had yet to show could be one of many, for the host to pick from.
    const whole = { ...command, ...(seq <= saw && { commitment }), nonce: value, saw };
    const others = this.#all.filter((sent) => sent.value !== value);
    const kept = others.filter((sent, i) => sent.open || i >= others.length - settledKept);
    const sent = { value, commitment, saw, witness: intent.witness, inputs: [...new Set([...inputs, digest(whole)])], open: intent };
    remember(this.name, [...kept, sent]);
    return whole;
  }

  /**
   * Reports whether a declaration may be answered. A second answer for one secret would give the host a choice of faces.
   * @param {string} commitment
   * @param {number} seq The declaration's.
   */
  mayWitness(commitment, seq) {
    return !this.#all.some((sent) => sent.witness && sent.commitment === commitment && sent.saw !== seq);
  }

  /** @param {string} commitment */
  unanswered(commitment) {
    return this.#all.filter((sent) => sent.open && sent.commitment === commitment);
  }

  /**
   * Reports whether a journalled input has a nonce from here, in a command that was never sent.
   * @param {Command} input
   */
  isAltered(input) {
    return this.find(input.nonce)?.inputs?.includes(digest(input)) === false;
  }

  /** @param {unknown} value As it was journalled. A host could pad it, to keep this page from knowing its own command. */
  find(value) {
    const read = asRead(value);
    return read ? this.#all.find((sent) => sent.value === read) : undefined;
  }

  /**
   * Retires a nonce that the signed journal has shown. On any weaker word, a host could collect several for one secret.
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

/** @param {unknown} value */
function digest(value, bytes = 12) {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value))).subarray(0, bytes));
}
