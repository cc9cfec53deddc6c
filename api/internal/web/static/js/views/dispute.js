import { h } from '../lib/dom.js';
import { lineView } from './line.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Dispute } from '../types.js' */

/**
 * @param {Campaign} campaign
 * @param {Dispute} dispute
 */
export function disputeView(campaign, dispute) {
  const answers = [...(dispute.ruling ? [dispute.ruling] : []), ...dispute.remedies].sort((a, b) => a.seq - b.seq);
  return h(
    'div',
    { class: 'dispute' },
    h(
      'p',
      {},
      h('span', { class: `tag ${dispute.status === 'open' ? 'bad' : ''}` }, dispute.status),
      ' ',
      h('b', {}, `${dispute.seat}: `),
      dispute.text,
    ),
    answers.map((line) => h('p', {}, lineView(campaign, line))),
  );
}
