import { h } from '../lib/dom.js';
import { capital } from '../lib/words.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Whereabouts } from '../codex-types.js' */

/** @param {Whereabouts} where */
export function whereabouts({ session, scene }) {
  return [session && `session ${session}`, scene].filter(Boolean).join(', ') || 'before the first session';
}

/**
 * A session and a scene, as a link to the moment.
 * @param {Campaign} campaign
 * @param {Whereabouts} where
 */
export function momentLink(campaign, where) {
  return h('a', { class: 'where', href: campaign.momentAddress(where.seq) }, capital(whereabouts(where)));
}
