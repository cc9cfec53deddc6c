import { moveButton } from '../forms/move-form.js';
import { fill, h } from '../lib/dom.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Move } from '../types.js' */

/**
 * The moves that add words to the past, straight after an entry. They come in once the server has said which the seat has.
 * @param {Campaign} campaign
 * @param {number} seq
 * @param {() => void} onSent
 */
export function additionsAfter(campaign, seq, onSent) {
  const list = h('div', { class: 'moves row' });
  void reporting(async () => {
    /** @type {{moves: Move[]}} */
    const { moves } = await campaign.api.get('/moves', { entry: seq });
    fill(
      list,
      moves.filter((move) => move.command.directly).map((move) => moveButton(campaign, move, onSent)),
    );
  })();
  return list;
}
