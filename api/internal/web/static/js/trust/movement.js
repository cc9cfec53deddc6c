// A host that changes the game once it has a roll's last nonce can try changes until it likes the faces.

/** @import { JournalEvent } from '../types.js' */

/**
 * @typedef {object} Movement The seqs of the last open event that bears on rolls, and of the last secret or sealed one.
 * @property {number} open
 * @property {number} secret
 */

/** The types that cannot steer a roll, as events.BearsOnRolls has them. A retraction is one unless it rewinds. */
export const quietTypes = [
  'campaign.closed',
  'campaign.reopened',
  'character.met',
  'command.retracted',
  'commitment.made',
  'dice.rolled',
  'dice.tallied',
  'dispute.opened',
  'dispute.ruled',
  'entries.marked',
  'entry.marked',
  'happening.noted',
  'narration.added',
  'pantry.rolled',
  'paragraph.rewritten',
  'roll.corrected',
  'roll.declared',
  'roll.witnessed',
  'scene.cut',
  'seat.added',
  'seat.reissued',
  'seat.revoked',
  'secret.revealed',
  'speech.added',
  'stakes.set',
  'task.resolved',
  'text.redacted',
  'witness.missed',
];

const rollsThatSecretsSteer = ['pantry.rolled'];

/**
 * @param {Movement} movement
 * @param {JournalEvent} event
 * @returns {Movement}
 */
export function movedBy(movement, { type, seq, data, audience }) {
  if (type === 'sealed' || audience?.length) return { ...movement, secret: seq };
  return quietTypes.includes(type) && !data?.rewind ? movement : { ...movement, open: seq };
}

/**
 * The last event that could have steered a roll.
 * @param {Movement} movement As it was before the roll's command.
 * @param {JournalEvent} roll
 */
export function lastMove(movement, roll) {
  return Math.max(movement.open, rollsThatSecretsSteer.includes(roll.type) ? movement.secret : 0);
}
