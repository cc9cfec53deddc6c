import { h } from '../lib/dom.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Line } from '../types.js' */

/**
 * A sentence that links to its moment.
 * @param {Campaign} campaign
 * @param {Line} line
 */
export function lineView(campaign, line) {
  return h(
    'span',
    {},
    // It is not struck through, since it may go on to say why it was retracted.
    !!line.retracted && [h('span', { class: 'tag retracted' }, 'retracted'), ' '],
    h('span', { dir: 'ltr' }, line.text),
    ' ',
    h('a', { class: 'seq', href: campaign.momentAddress(line.seq), 'aria-label': `Replay event ${line.seq}` }, `#${line.seq}`),
  );
}
