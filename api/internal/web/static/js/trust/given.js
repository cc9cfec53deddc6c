// A host that could add, drop or reorder the nonces before the last one could choose the dice.
// So they must be exactly those that the journal held before the last was sent.

/** @import { Draw, JournalEvent } from '../types.js' */

/**
 * @typedef {object} Given The nonces that wait for a draw. Each part is absent while the page cannot know it.
 * @property {{hero: string, nonces: string[], first: number}[]} [choices] Those of the open conflict, in order.
 * @property {string[]} [declared] That of a declared roll, while it waits for its witness.
 */

/**
 * @param {Given} given
 * @param {JournalEvent} event
 */
export function noteGiven(given, { type, data, first, command }) {
  const others = () => given.choices?.filter((choice) => choice.hero !== (data.hero ?? data.character));
  if (type === 'conflict.declared') given.choices = [];
  if (type === 'conflict.chosen')
    given.choices = others()?.concat({ hero: data.hero, nonces: data.nonce ? [data.nonce.value] : [], first });
  if (type === 'conflict.left') given.choices = others();
  if (type === 'command.retracted' && data.rewind) given.choices = undefined;
  if (type === 'roll.declared') given.declared = [asRead(command?.input.nonce)].filter(Boolean);
  if (data?.draw) given.declared = undefined;
}

/**
 * Reports whether a witnessed draw took the nonces that were waiting, as far as the page knows them.
 * @param {Given} given
 * @param {JournalEvent} event
 * @param {Draw} draw
 * @param {boolean} isAnswer Whether its command is a witness's answer.
 */
export function tookGiven(given, event, draw, isAnswer) {
  const chosen =
    event.type === 'conflict.rolled'
      ? given.choices?.filter((choice) => choice.first !== event.first).flatMap((choice) => choice.nonces)
      : [];
  const declared = isAnswer ? given.declared : [];
  if (!draw.witness || !chosen || !declared) return true;
  return JSON.stringify(draw.nonces.slice(0, -1).map((nonce) => nonce.value)) === JSON.stringify([...chosen, ...declared]);
}

/**
 * An input's nonce, as the engine reads it.
 * @param {unknown} nonce
 */
export function asRead(nonce) {
  return String(nonce ?? '')
    .replace(/\r\n?/g, '\n')
    .trim();
}
