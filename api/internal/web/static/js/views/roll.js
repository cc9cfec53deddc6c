import { moveButton } from '../forms/move-form.js';
import { button, fill, h } from '../lib/dom.js';
import { signed } from '../lib/words.js';
import { facesHold } from '../trust/draw.js';
import { openDialog } from './dialog.js';
import { fallenDie, gradeTag } from './dice.js';
import { disputeView } from './dispute.js';
import { lineView } from './line.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Explanation, Line, Move } from '../types.js' */

/**
 * Explains one roll, with its proof and whatever may be done about it.
 * @param {Campaign} campaign
 * @param {string} id
 */
export function openRoll(campaign, id) {
  const body = h('div', { class: 'explanation' }, h('p', { class: 'empty' }, 'Reading the journal…'));
  openDialog('The roll', body);
  const show = reporting(async () => {
    /** @type {Explanation} */
    const roll = await campaign.api.get(`/rolls/${id}`);
    /** @type {{moves: Move[]}} */
    const { moves } = await campaign.api.get('/moves', { entry: roll.seq });
    const proof = reporting(() => campaign.api.download(`/rolls/${id}/proof`, {}, `roll-${roll.seq}.proof.json`));
    const actions = [
      moves.map((move) => moveButton(campaign, move, show)),
      button('Download proof', proof),
      h('a', { class: 'button', href: campaign.momentAddress(roll.seq) }, 'Replay'),
    ];
    fill(body, h('p', { class: 'lead' }, roll.text), h('div', { class: 'moves row' }, actions), explanation(campaign, roll));
  });
  void show();
}

/**
 * @param {Campaign} campaign
 * @param {Explanation} roll
 */
function explanation(campaign, roll) {
  /** @param {Line[]} lines */
  const linked = (lines) => lines.map((line) => lineView(campaign, line));
  return [
    part(
      'Disputes',
      roll.disputes.map((dispute) => disputeView(campaign, dispute)),
    ),
    part('At stake', roll.stakes),
    part(
      'The dice',
      roll.dice.map((die) =>
        h(
          'span',
          { class: 'explained-die' },
          fallenDie(die),
          h(
            'span',
            {},
            die.owner && h('b', {}, `${die.owner}: `),
            die.text,
            die.corrected !== undefined && h('b', {}, `; corrected to ${die.corrected}`),
          ),
        ),
      ),
    ),
    part(
      'Modifiers',
      roll.modifiers.map((modifier) =>
        h(
          'span',
          {},
          h('b', {}, `${signed(modifier.amount)} `),
          modifier.owner && `${modifier.owner}: `,
          modifier.text,
          h(
            'ul',
            {},
            linked(modifier.earned).map((line) => h('li', {}, line)),
          ),
        ),
      ),
    ),
    part('The working', roll.arithmetic),
    part('The odds', [roll.odds.text]),
    part('Spent', linked(roll.spent)),
    part('What followed', linked(roll.followed)),
    part(
      'Sheets',
      roll.sheets.filter((sheet) => sheet.changes.length > 0).map((sheet) => `${sheet.name}: ${sheet.changes.join('; ')}`),
    ),
    part('Since then', linked(roll.history)),
    part('Trust', [h('span', {}, gradeTag(roll.grade), ' ', roll.trust.text), ...ownCheck(campaign, roll)]),
  ];
}

/**
 * @param {Campaign} campaign
 * @param {Explanation} roll
 */
function ownCheck(campaign, { trust, dice }) {
  if (!trust.draw) return [];
  if (!facesHold(campaign.info.origin, trust.draw, dice))
    return [h('b', { class: 'fault' }, 'This page worked the draw out again, and got other faces.')];
  const isMine = trust.draw.nonces.some((nonce) => campaign.nonces.find(nonce.value));
  return [
    h(
      'b',
      { class: 'checked' },
      'This page worked the draw out again, and got the same faces.',
      isMine && ' One of its nonces was made here.',
    ),
  ];
}

/**
 * @param {string} title
 * @param {Child[]} items
 */
function part(title, items) {
  return (
    items.length > 0 &&
    h(
      'section',
      {},
      h('h3', {}, title),
      h(
        'ul',
        { class: 'plain' },
        items.map((item) => h('li', {}, item)),
      ),
    )
  );
}
