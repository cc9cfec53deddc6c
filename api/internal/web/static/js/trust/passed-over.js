import { dieName } from '../lib/words.js';
import { drawFaces } from './draw.js';

/** @import { Alarm } from './alarms.js' */
/** @import { Intent } from './nonces.js' */
/** @import { Die, Draw, JournalEvent } from '../types.js' */

/** @typedef {Pick<Draw, 'seat' | 'chain' | 'number' | 'secret' | 'nonces'>} Inputs */

const usualDice = [4, 6, 8, 10, 12, 20];

/**
 * The alarm for a secret that was used up without this page's nonce, with what the dice would have been.
 * @param {string} origin
 * @param {JournalEvent} event
 * @param {Inputs & {witness?: string}} draw
 * @param {Die[]} fell
 * @param {Draw['nonces'][number]} mine
 * @param {Intent} intent
 * @returns {Alarm}
 */
export function passedOver(origin, event, draw, fell, mine, { witness, again, label, dice }) {
  const isReplaced = witness ? draw.witness : draw.nonces.at(-1)?.seat === mine.seat;
  const withMine = { ...draw, nonces: [...(isReplaced ? draw.nonces.slice(0, -1) : draw.nonces), mine] };
  const faces = wouldHaveBeen(origin, withMine, witness ? fell.map((die) => die.sides) : dice);
  if (witness) {
    return {
      id: `late/${event.id}`,
      seq: event.seq,
      mild: true,
      title: `${again ? 'Your' : 'A declared'} roll went ahead without your nonce`,
      text: `This page answered as its witness, perhaps too late. With your nonce, ${faces}.`,
    };
  }
  const isRestore = event.type === 'commitment.made';
  return {
    id: `passed/${event.id}`,
    seq: event.seq,
    mild: isRestore,
    title: 'Your roll was passed over',
    text: `You sent “${label}”, and it was refused or never arrived. Its secret has now been ${isRestore ? 'retired by a restore from a backup' : 'used by another roll in your name'}. With your nonce, ${faces}.`,
  };
}

/**
 * The alarm for a secret that was replaced, and not shown, while this page's nonce waited for it.
 * @param {JournalEvent} event
 * @param {Intent} intent
 * @returns {Alarm}
 */
export function replacedUnseen({ id, seq }, { label }) {
  const text = `You sent “${label}”, and it never reached the journal. The host has now replaced its secret without showing it, as on a move to another server.`;
  return { id: `passed/${id}`, seq, mild: true, title: 'Your roll was passed over', text };
}

/**
 * @param {string} origin
 * @param {Inputs} draw
 * @param {number[]} dice
 */
function wouldHaveBeen(origin, draw, dice) {
  if (dice.length > 0) {
    return `the dice would have been ${drawFaces(origin, draw, dice)
      .map((face, i) => `${dieName(dice[i])} = ${face}`)
      .join(', ')}`;
  }
  return `its first die would have been ${usualDice.map((sides) => `${drawFaces(origin, draw, [sides])} on a d${sides}`).join(', ')}`;
}
