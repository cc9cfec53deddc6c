import { askGames } from '../games/games.js';
import { h } from '../lib/dom.js';
import { fallenDice, gradeTag } from './dice.js';

/** @import { ShownRoll } from '../trust/roll-check.js' */

/**
 * A roll's dice, result, caption and grade.
 * @param {ShownRoll} roll
 * @param {string[]} [marks] More tags, to follow the grade.
 */
export function rollFace({ data, text, grade, names = [] }, marks = []) {
  const { opponents = [], verdict, caption } = askGames((game) => game.roll({ ...data, names })) ?? {};
  const result = verdict?.text ?? data.total;
  return [
    h(
      'span',
      { class: 'throw' },
      fallenDice(data.dice ?? [], opponents),
      (result || result === 0) &&
        h('b', { class: `result ${verdict?.winner ?? ''}` }, typeof result === 'number' ? `= ${+result.toFixed(2)}` : result),
    ),
    h(
      'span',
      { class: 'caption' },
      caption ?? text,
      ' ',
      gradeTag(grade),
      marks.map((mark) => h('span', { class: `tag ${mark}` }, mark)),
    ),
  ];
}
