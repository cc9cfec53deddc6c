// What sheets and scenes are made of. A sheet is a list of facts, so that two moments can be compared whatever the game.
import { h } from '../lib/dom.js';

/**
 * @typedef {object} Fact
 * @property {string} key
 * @property {string} part A grid (dice, figures, counters or scores), or else the capitalised heading of a list.
 * @property {string} label
 * @property {string | number} [value]
 * @property {number} [die]
 */

/** @typedef {Fact | false | undefined | 0 | ''} MaybeFact */

/**
 * @param {string} label
 * @param {string | number} value
 * @returns {Fact}
 */
export function figure(label, value) {
  return { key: `figure/${label}`, part: 'figures', label, value };
}

/**
 * @param {string} label
 * @param {string | number} value
 * @returns {Fact}
 */
export function counter(label, value) {
  return { key: `counter/${label}`, part: 'counters', label, value };
}

/**
 * @param {string} label
 * @param {number} die
 * @returns {Fact}
 */
export function namedDie(label, die) {
  return { key: `die/${label}`, part: 'dice', label, die };
}

/**
 * @param {Fact['part']} part
 * @param {string} key
 * @param {string} label
 * @param {string | number} [value]
 * @returns {Fact}
 */
export function item(part, key, label, value) {
  return { key: `${part}/${key}`, part, label, value };
}

/** @param {[string, string | undefined][]} pairs */
export function factList(pairs) {
  const given = pairs.filter(([, value]) => value);
  return (
    given.length > 0 &&
    h(
      'dl',
      { class: 'facts' },
      given.map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]),
    )
  );
}
