import { button, byId, fill, h } from '../lib/dom.js';
import { claimOfRoll, inOrder } from '../trust/claims.js';
import { RollCheck } from '../trust/roll-check.js';
import { rollFace } from './roll-face.js';
import { openRoll } from './roll.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { RollAnswer } from '../trust/claims.js' */
/** @import { ShownRoll } from '../trust/roll-check.js' */

/** @typedef {RollAnswer & ShownRoll} Row */

const pageSize = 30;

/**
 * The rolls, newest first, a page at a time.
 * @param {Campaign} campaign
 * @returns {() => Promise<void>} Reads the newest again.
 */
export function ledger(campaign) {
  /** @type {Row[]} */
  let rolls = [];
  const readNewest = () => read([], Math.min(Math.max(rolls.length, pageSize), 1000));
  const check = new RollCheck(campaign, { rolls: () => rolls, readAgain: reporting(readNewest) });
  /**
   * @param {Row[]} kept
   * @param {number} limit
   */
  async function read(kept, limit) {
    /** @type {RollAnswer[]} */
    const page = (await campaign.api.get('/rolls', { newest: true, before: kept.at(-1)?.seq, limit })).rolls;
    const shown = await check.check(page.map(claimOfRoll));
    rolls = inOrder([...kept, ...page.map((row, i) => ({ ...row, ...shown[i] }))]).reverse();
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
  return readNewest;
}

/**
 * @param {Campaign} campaign
 * @param {Row} roll
 */
function rollCard(campaign, roll) {
  const marks = /** @type {const} */ (['secret', 'retracted', 'corrected', 'disputed']).filter((mark) => roll[mark]);
  return button(rollFace(roll, marks), () => openRoll(campaign, roll.id), { class: 'roll-card', 'data-key': roll.id });
}
