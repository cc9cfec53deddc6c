import { button, h } from '../lib/dom.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Book } from '../types.js' */

/** @typedef {{isNarrator: boolean, turn: () => void}} Telling Which telling is being read, and the way to the other. */

/**
 * Says who retold a chapter, with the way to the narrator's telling.
 * @param {Campaign} campaign
 * @param {Book['chapters'][number]} chapter
 * @param {Telling} telling
 */
export function retoldCredit(campaign, { session, retold_by: writers }, { isNarrator, turn }) {
  if (!writers) return false;
  const withdraw = reporting(
    () =>
      confirm('Give this chapter back to the narrator, for everyone?') &&
      campaign.api.call('/retelling', { session }, { method: 'DELETE' }),
  );
  return h(
    'p',
    { class: 'credit' },
    h('span', {}, isNarrator ? 'As the narrator tells it.' : `Retold by ${writers.join(' and ')}.`),
    button(isNarrator ? 'Read the retelling' : "Read the narrator's", turn, { class: 'link', 'data-key': `telling-${session}` }),
    campaign.isGM && !isNarrator && button('Withdraw it', withdraw, { class: 'link' }),
  );
}
