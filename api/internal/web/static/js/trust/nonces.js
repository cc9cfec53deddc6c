import { bytesToHex, sha256, utf8ToBytes } from '../../third_party/noble.js';
import { recall, remember } from '../lib/store.js';
import { randomHex } from './bytes.js';

/** @import { Command } from '../types.js' */

/**
 * @typedef {object} Sent A nonce that this browser made.
 * @property {string} value
 * @property {string} commitment The hash of the secret that it was made for.
 * @property {number} [saw] The last event that had been checked when it was made. The host may have known it ever since.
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
  }

  /** @returns {Sent[]} */
  get #all() {
    return recall(this.name, []);
  }

  /**
   * Adds a nonce to a command. A roll's is the same after a refusal, and names the same journal,
   * so a host gains nothing by refusing a roll that it dislikes. A witness's is fresh for each declaration.
   * @param {Command} command
   * @param {{hash: string, seq?: number}} promise The commitment. Its seq is that of the event that made it, if the feed has shown one.
   * @param {number} checked The last event that has been checked.
   * @param {Intent} intent
   * @returns {Command}
   */
  addTo(command, { hash: commitment, seq = Infinity }, checked, intent) {
    const earlier = this.unanswered(commitment).find(({ open, saw }) =>
      intent.witness ? open?.witness && saw === checked : !open?.witness,
    );
    const { value, saw = 0, inputs = [] } = earlier ?? { value: randomHex(), saw: checked, inputs: [] };
    // A commitment that the signed journal had yet to show could be one of many, for the host to pick from.
    const whole = { ...command, ...(seq <= saw && { commitment }), nonce: value, saw };
    const others = this.#all.filter((sent) => sent.value !== value);
    const kept = others.filter((sent, i) => sent.open || i >= others.length - settledKept);
    remember(this.name, [...kept, { value, commitment, saw, inputs: [...new Set([...inputs, digest(whole)])], open: intent }]);
    return whole;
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

  /** @param {unknown} value */
  find(value) {
    return this.#all.find((sent) => sent.value === value);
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

/** @param {Command} command */
function digest(command) {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(command))).subarray(0, 12));
}
