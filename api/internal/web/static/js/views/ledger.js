import { button, byId, fill, h } from '../lib/dom.js';
import { fallenDice, gradeTag } from './dice.js';
import { openRoll } from './roll.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { LedgerRoll } from '../types.js' */

const pageSize = 30;

/**
 * The rolls, newest first, a page at a time.
 * @param {Campaign} campaign
 * @returns {() => Promise<void>} Reads the newest again.
 */
export function ledger(campaign) {
  /** @type {LedgerRoll[]} */
  let rolls = [];
  /**
   * @param {LedgerRoll[]} kept
   * @param {number} limit
   */
  async function read(kept, limit) {
    /** @type {LedgerRoll[]} */
    const page = (await campaign.api.get('/rolls', { newest: true, before: kept.at(-1)?.seq, limit })).rolls;
    rolls = [...kept, ...page];
    fill(
      byId('ledger'),
      rolls.length
        ? h(
            'ol',
            { class: 'ledger' },
            rolls.map((roll) => h('li', {}, rollCard(campaign, roll))),
          )
        : h('p', { class: 'empty' }, 'No dice have fallen yet.'),
      page.length === limit &&
        button(
          'Earlier rolls',
          reporting(() => read(rolls, pageSize)),
          { class: 'earlier', 'data-key': 'earlier' },
        ),
    );
  }
  return () => read([], Math.min(Math.max(rolls.length, pageSize), 1000));
}

/**
 * @param {Campaign} campaign
 * @param {LedgerRoll} roll
 */
function rollCard(campaign, roll) {
  const marks = /** @type {const} */ (['secret', 'retracted', 'corrected', 'disputed']).filter((mark) => roll[mark]);
  const face = [
    h('span', { class: 'throw' }, fallenDice(roll.dice)),
    h(
      'span',
      { class: 'caption' },
      roll.text,
      ' ',
      gradeTag(roll.grade),
      marks.map((mark) => h('span', { class: `tag ${mark}` }, mark)),
    ),
  ];
  return button(face, () => openRoll(campaign, roll.id), { class: 'roll-card', 'data-key': roll.id });
}
