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
 * @property {Campaign} campaign
 */

// Taps this close together become one command, and so one line of the journal.
const gathering = 600;
/** @type {Map<string, {amount: number, timer: number, send: () => void}>} */
const gathered = new Map();
/** @type {WeakSet<Campaign>} */
const watched = new WeakSet();

/**
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {string} name
 * @param {(amount: number) => object} fields What the command needs besides the move's own.
 * @returns {Dial}
 */
export function dialOf(campaign, move, name, fields) {
  const key = `${move.subject}/${name}`;
  const turn = reporting((/** @type {number} */ amount) => {
    const command = { ...buildCommand({ ...move, fields: [] }, {}).command, ...fields(amount) };
    return campaign.send({ command, label: `${name} ${signed(amount)}`, repeatable: true, turns: { key, amount } });
  });
  if (!watched.has(campaign)) campaign.addEventListener('status', () => showUnsent(campaign));
  watched.add(campaign);
  return { key, name, turn, campaign };
}

/**
 * What has been tapped on a dial, and is not in the journal yet.
 * @param {Campaign} campaign
 * @param {string} key
 */
function unsent(campaign, key) {
  const waiting = campaign.outbox.letters.map(({ turns }) => (turns?.key === key ? turns.amount : 0));
  const amount = waiting.reduce((sum, each) => sum + each, gathered.get(key)?.amount ?? 0);
  return amount ? signed(amount) : '';
}

/** @param {Campaign} campaign */
function showUnsent(campaign) {
  for (const badge of document.querySelectorAll('[data-dial]')) badge.textContent = unsent(campaign, badge.getAttribute('data-dial') ?? '');
}

/**
 * A row that shows a value, which opens more when it is tapped, beside − and +.
 * @param {Dial} dial
 * @param {Child} face
 * @param {() => void} open
 */
export function stepper(dial, face, open) {
  const { key, name, campaign } = dial;
  return h(
    'div',
    { class: 'stepper' },
    button([face, h('output', { 'data-dial': key }, unsent(campaign, key))].flat(), open, { class: 'reading', 'data-key': key }),
    button('−', () => gather(dial, -1), { 'aria-label': `${name}: one less`, 'data-key': `${key}:less` }),
    button('+', () => gather(dial, 1), { 'aria-label': `${name}: one more`, 'data-key': `${key}:more` }),
  );
}

/**
 * @param {Dial} dial
 * @param {number} step
 */
function gather({ key, turn, campaign }, step) {
  const before = gathered.get(key);
  const amount = (before?.amount ?? 0) + step;
  clearTimeout(before?.timer);
  const timer = setTimeout(send, gathering);
  gathered.set(key, { amount, timer, send });
  showUnsent(campaign);
  addEventListener('pagehide', sendGathered);
  document.addEventListener('visibilitychange', sendGathered);
  async function send() {
    clearTimeout(timer);
    gathered.delete(key);
    if (amount) await turn(amount);
    showUnsent(campaign);
  }
}

function sendGathered() {
  for (const { send } of gathered.values()) send();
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
