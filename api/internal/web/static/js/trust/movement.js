// A host that changes the game once it has a roll's last nonce can try changes until it likes the faces.
import { games } from '../games/games.js';

/** @import { JournalEvent } from '../types.js' */

/**
 * @typedef {object} Movement The seqs of the last open event that bears on rolls, and of the last secret or sealed one.
 * @property {number} open
 * @property {number} secret
 */

const quietInEveryGame = [
  'campaign.closed',
  'campaign.reopened',
  'character.met',
  'codex.described',
  'codex.ignored',
  'codex.noted',
  'command.retracted',
  'commitment.made',
  'dice.rolled',
  'dice.tallied',
  'dispute.opened',
  'dispute.ruled',
  'entries.marked',
  'entry.marked',
  'entry.starred',
  'happening.noted',
  'narration.added',
  'paragraph.rewritten',
  'prep.counted',
  'prep.kept',
  'prep.noted',
  'retelling.accepted',
  'retelling.paragraph',
  'retelling.withdrawn',
  'roll.corrected',
  'roll.declared',
  'roll.witnessed',
  'scene.cut',
  'scene.headed',
  'seat.added',
  'seat.reissued',
  'seat.revoked',
  'secret.revealed',
  'session.summarised',
  'speech.added',
  'text.redacted',
  'thread.closed',
  'thread.ignored',
  'thread.opened',
  'witness.missed',
];

/** The types that cannot steer a roll, as events.BearsOnRolls has them. A retraction is one unless it rewinds. */
export function quietTypes() {
  return [...quietInEveryGame, ...games.flatMap((game) => game.quietTypes ?? [])];
}

/**
 * @param {Movement} movement
 * @param {JournalEvent} event
 * @returns {Movement}
 */
export function movedBy(movement, { type, seq, data, audience }) {
  if (type === 'sealed' || audience?.length) return { ...movement, secret: seq };
  return quietTypes().includes(type) && !data?.rewind ? movement : { ...movement, open: seq };
}

/**
 * The last event that could have steered a roll.
 * @param {Movement} movement As it was before the roll's command.
 * @param {JournalEvent} roll
 */
export function lastMove(movement, roll) {
  return Math.max(movement.open, games.some((game) => game.steeredBySecrets === roll.type) ? movement.secret : 0);
}
