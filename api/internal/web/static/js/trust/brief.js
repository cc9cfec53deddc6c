import { dieName } from '../lib/words.js';

/** @import { Die, JournalEvent } from '../types.js' */

const mostDice = 6;
const mostLetters = 40;

/**
 * A roll in a few words, from its hashed bytes alone: they are all that is left of one that the server has lost.
 * @param {JournalEvent} event
 */
export function rollInBrief({ data }) {
  /** @type {Die[]} */
  const dice = data.dice;
  const faces = dice.slice(0, mostDice).map((die) => `${dieName(die.sides)} = ${die.face}`);
  const letters = [...String(data.for ?? '')];
  const purpose = letters.length > mostLetters ? `${letters.slice(0, mostLetters).join('')}…` : letters.join('');
  return `${faces.join(', ') || 'no dice'}${dice.length > mostDice ? ', …' : ''}${purpose && ` for “${purpose}”`}`;
}

/**
 * A time by the host's clock, in the reader's zone.
 * @param {string} at
 */
export function timeInBrief(at) {
  return new Date(at).toLocaleString('en', { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
}
