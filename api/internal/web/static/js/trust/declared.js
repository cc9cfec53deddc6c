// A host that could drop a declared roll once it had the witness's nonce could declare it again until it liked the faces.
// Only a page can see that: in an archive the host would seal the rolls that it dropped.
import { commitmentTo } from './draw.js';

/** @import { Alarm } from './alarms.js' */
/** @import { JournalEvent } from '../types.js' */

/**
 * @typedef {object} Declared A declared roll that has yet to fall.
 * @property {string} id
 * @property {number} seq
 * @property {string} commitment
 * @property {number} [last] Where the command that answers it ends.
 */

/**
 * Follows a declared roll to its draw, which must be in the very next command.
 * @param {{declared?: Declared}} pledges
 * @param {JournalEvent} event
 * @returns {Alarm | undefined}
 */
export function followDeclared(pledges, event) {
  const { declared } = pledges;
  const { type, id, seq, data } = event;
  pledges.declared = type === 'roll.declared' ? { id, seq, commitment: data.commitment } : undefined;
  if (!declared) return undefined;
  if (pledges.declared || !isOfAnswer(declared, event)) return dropped(declared, type === 'campaign.arrived');
  if (data?.draw) return commitmentTo(data.draw.secret) === declared.commitment ? undefined : dropped(declared, false);
  const last = declared.last ?? event.last;
  if (seq >= last) return dropped(declared, false);
  pledges.declared = { ...declared, last };
  return undefined;
}

/**
 * @param {Declared} declared
 * @param {JournalEvent} event
 */
function isOfAnswer({ seq, last }, { type, first }) {
  return last ? type === 'sealed' || first === seq + 1 : type === 'roll.witnessed' || type === 'witness.missed';
}

/**
 * @param {Declared} declared
 * @param {boolean} isRestore
 * @returns {Alarm}
 */
function dropped({ id, seq }, isRestore) {
  return {
    id: `dropped/${id}`,
    seq,
    mild: isRestore,
    title: 'A declared roll never fell',
    text: isRestore
      ? 'The journal was restored while it waited for its witness.'
      : 'The host could have seen its faces, and dropped it to try again. Do not trust the next roll, whatever its grade.',
  };
}
