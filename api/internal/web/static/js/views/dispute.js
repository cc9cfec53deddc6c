import { h } from '../lib/dom.js';
import { lineView } from './line.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Dispute } from '../types.js' */

/**
 * @param {Campaign} campaign
 * @param {Dispute} dispute
 */
export function disputeView(campaign, dispute) {
  const answers = [...(dispute.ruling ? [dispute.ruling] : []), ...dispute.remedies];
  return h(
    'div',
    { class: 'dispute' },
    h(
      'p',
      {},
      h('span', { class: `tag ${dispute.ruling ? '' : 'bad'}` }, dispute.ruling ? 'ruled' : 'open'),
      ' ',
      h('b', {}, `${dispute.seat}: `),
      dispute.text,
    ),
    answers.map((line) => h('p', {}, lineView(campaign, line))),
  );
}
