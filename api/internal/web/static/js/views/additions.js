import { additionsView } from '../forms/move-form.js';
import { fill, h } from '../lib/dom.js';
import { sessionField } from './timeline.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Move, Session } from '../types.js' */

/**
 * The moves that add words to the past, straight after an entry. They come in once the server has said which the seat has.
 * @param {Campaign} campaign
 * @param {number} seq
 * @param {() => void} onSent
 */
export function additionsAfter(campaign, seq, onSent) {
  const list = h('div');
  void reporting(async () => {
    /** @type {{moves: Move[]}} */
    const { moves } = await campaign.api.get('/moves', { entry: seq });
    fill(list, additionsView(campaign, moves, onSent));
  })();
  return list;
}

/**
 * @param {Session[]} sessions
 * @param {number} reading The session that is being read, or 0.
 * @returns {Move}
 */
export function summaryMove(sessions, reading) {
  return {
    label: 'Sum up a session',
    group: 'Story',
    hint: "It opens the session's chapter and its recap.",
    command: { type: 'session.summary' },
    fields: [
      sessionField(sessions, reading || sessions.length),
      { name: 'text', label: 'Summary', kind: 'text', required: true },
      { name: 'secret', label: 'Secret', kind: 'flag' },
    ],
  };
}
