import { h } from '../lib/dom.js';
import { dieName } from '../lib/words.js';

/** @import { Die } from '../types.js' */

const shaped = [4, 6, 8, 10, 12, 20];
const mostShown = 30;
/** @type {Record<string, string>} What a roll wears in place of a grade that this page cannot give it. */
const ungraded = { unchecked: 'not checked', faulty: 'bad draw', invented: 'not signed' };

/** @param {number} sides */
function shapeOf(sides) {
  return `die d${shaped.includes(sides) ? sides : sides === -1 ? 6 : 'n'}`;
}

/**
 * A die that has yet to be rolled.
 * @param {number} sides
 */
export function dieShape(sides) {
  return h('span', { class: `${shapeOf(sides)} size`, role: 'img', 'aria-label': dieName(sides) }, sides === -1 ? 'F' : sides);
}

/** @param {Die} die */
export function fallenDie(die) {
  const unused = die.dropped || die.rerolled;
  if (die.card) return h('span', { class: 'playing-card' }, die.card);
  const label = `${dieName(die.sides)}: ${die.face}${unused ? ', not counted' : ''}`;
  return h('span', { class: `${shapeOf(die.sides)}${unused ? ' unused' : ''}`, role: 'img', 'aria-label': label, title: label }, die.face);
}

/**
 * @param {Die[]} dice
 * @param {string[]} [opponents] Whose dice are coloured apart.
 */
export function fallenDice(dice, opponents = []) {
  const more = dice.length - mostShown;
  return h(
    'span',
    { class: dice.length > 8 ? 'dice many' : 'dice' },
    dice.slice(0, mostShown).map((die) => h('span', { class: opponents.includes(die.character ?? '') && 'foe' }, fallenDie(die))),
    more > 0 && h('small', {}, `and ${more} more`),
  );
}

/** @param {string} grade */
export function gradeTag(grade) {
  return h('span', { class: `tag ${grade}` }, ungraded[grade] ?? grade);
}
