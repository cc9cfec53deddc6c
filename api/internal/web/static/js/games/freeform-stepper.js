// The − and + of a counter or a clock, and the pad of larger amounts.
import { buildCommand } from '../forms/answers.js';
import { button, h } from '../lib/dom.js';
import { signed } from '../lib/words.js';
import { reporting } from '../views/toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Move } from '../types.js' */

/**
 * @typedef {object} Dial Something that goes up and down.
 * @property {string} key
 * @property {string} name
 * @property {(amount: number) => Promise<void>} turn
 */

// Taps this close together become one command, and so one line of the journal.
const gathering = 600;
/** @type {Map<string, {amount: number, timer: number, send: () => void}>} */
const gathered = new Map();

/**
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {string} name
 * @param {(amount: number) => object} fields What the command needs besides the move's own.
 * @returns {Dial}
 */
export function dialOf(campaign, move, name, fields) {
  const turn = reporting((/** @type {number} */ amount) => {
    const command = { ...buildCommand({ ...move, fields: [] }, {}).command, ...fields(amount) };
    return campaign.send({ command, label: `${name} ${signed(amount)}`, repeatable: true });
  });
  return { key: `${move.subject}/${name}`, name, turn };
}

/**
 * A row that shows a value, which opens more when it is tapped, beside − and +.
 * @param {Dial} dial
 * @param {Child} face
 * @param {() => void} open
 */
export function stepper(dial, face, open) {
  const { key, name } = dial;
  const amount = gathered.get(key)?.amount;
  return h(
    'div',
    { class: 'stepper' },
    button([face, h('output', { 'data-dial': key }, amount ? signed(amount) : '')].flat(), open, { class: 'reading', 'data-key': key }),
    button('−', () => gather(dial, -1), { 'aria-label': `${name}: one less`, 'data-key': `${key}:less` }),
    button('+', () => gather(dial, 1), { 'aria-label': `${name}: one more`, 'data-key': `${key}:more` }),
  );
}

/**
 * @param {Dial} dial
 * @param {number} step
 */
function gather({ key, turn }, step) {
  const before = gathered.get(key);
  const amount = (before?.amount ?? 0) + step;
  clearTimeout(before?.timer);
  const timer = setTimeout(send, gathering);
  gathered.set(key, { amount, timer, send });
  showGathered(key);
  addEventListener('pagehide', sendGathered);
  document.addEventListener('visibilitychange', sendGathered);
  async function send() {
    clearTimeout(timer);
    gathered.delete(key);
    if (amount) await turn(amount);
    showGathered(key);
  }
}

function sendGathered() {
  for (const { send } of gathered.values()) send();
}

/** @param {string} key */
function showGathered(key) {
  const amount = gathered.get(key)?.amount;
  for (const badge of document.querySelectorAll(`[data-dial="${CSS.escape(key)}"]`)) badge.textContent = amount ? signed(amount) : '';
}

/**
 * A button for each amount.
 * @param {number[]} amounts
 * @param {(amount: number) => void} choose
 */
export function pad(amounts, choose) {
  return h(
    'div',
    { class: 'moves amounts' },
    amounts.map((amount) => button(signed(amount), () => choose(amount))),
  );
}

/**
 * The whole numbers from 1 to last.
 * @param {number} last
 */
export function upTo(last) {
  return Array.from({ length: last }, (_, i) => i + 1);
}
