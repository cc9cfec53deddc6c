import { h } from '../lib/dom.js';
import { list, percent } from '../lib/words.js';

/** @import { Catalogue, Comparison } from './pantry-types.js' */

/** @type {[key: string, label: string, isChance: boolean][]} */
const measures = [
  ['victory', 'The party wins', true],
  ['defeat', 'The party loses', true],
  ['any_death', 'Someone dies', true],
  ['deaths', 'Deaths', false],
  ['down', 'Left down', false],
  ['rounds', 'Rounds', false],
];

/**
 * How a fight goes under the rules that it had, and under a change of them.
 * @param {Comparison} comparison
 * @param {Catalogue} catalogue
 */
export function comparisonView({ played, proposed, difference, runs, tactic, guessed, adopted, dropped }, catalogue) {
  /** @param {string} key */
  const differs = (key) => Boolean(difference && (difference[key].low > 0 || difference[key].high < 0));
  /** @type {(verb: string, ids?: string[]) => string} */
  const named = (verb, ids = []) => {
    const names = catalogue.rules.filter((rule) => ids.includes(rule.id)).map((rule) => `“${rule.name}”`);
    return names.length ? `${verb} ${list(names)}. ` : '';
  };
  const rows = measures.map(([key, label, isChance]) => {
    /** @param {number} value */
    const say = (value) => (isChance ? percent(value) : value.toFixed(key === 'rounds' ? 1 : 2));
    const moves = proposed && differs(key) && say(proposed[key].value) !== say(played[key].value);
    const arrow = moves && (proposed[key].value > played[key].value ? ' ▲' : ' ▼');
    return h(
      'tr',
      {},
      h('th', { scope: 'row' }, label),
      h('td', {}, say(played[key].value)),
      proposed && h('td', { class: moves && 'moved' }, say(proposed[key].value), arrow),
    );
  });
  const was = percent(played.victory.value);
  const verdict = !proposed
    ? `The party wins ${was} of the time. Change a rule to compare.`
    : differs('victory') && percent(proposed.victory.value) !== was
      ? `The party would win ${percent(proposed.victory.value)} of the time, against ${was}.`
      : `The party would win about as often: ${was} of the time.`;
  const heads = ['', 'As played', ...(proposed ? ['What if'] : [])].map((title) => h(title ? 'th' : 'td', {}, title));
  return [
    h('p', { class: 'lead' }, verdict),
    h('table', {}, h('thead', {}, h('tr', {}, heads)), h('tbody', {}, rows)),
    proposed &&
      h('p', { class: 'hint' }, named('With', adopted), named('Without', dropped), 'An arrow marks a change that is more than luck.'),
    h(
      'details',
      {},
      h('summary', {}, `Fought ${runs.toLocaleString('en')} times, by a simple tactic`),
      h('p', { class: 'hint' }, 'Each time starts from the sheets as they were when the fight began. ', tactic),
      guessed && h('p', { class: 'hint' }, `Hit points that you cannot see were rolled afresh each time: ${list(guessed)}.`),
    ),
  ];
}
