// Turns an answered form into a letter for the outbox.
import { h } from '../lib/dom.js';
import { diceChosen } from './answers.js';

/** @import { Answers } from './answers.js' */
/** @import { Campaign } from '../campaign.js' */
/** @import { Letter } from '../lib/outbox.js' */
/** @import { Command, Field, Move } from '../types.js' */

/**
 * Adds the questions of preparing to a move that can be prepared. Their answers never go in its own command.
 * @param {Move} move
 * @param {boolean} unseen
 * @param {string} [notes]
 * @returns {Move}
 */
export function withPrep(move, unseen, notes) {
  if (!move.preparable) return move;
  const [name, ...rest] = move.fields ?? [];
  /** @type {Field[]} */
  const fields = [
    name,
    { name: 'unseen', label: 'Keep it unseen until I bring it in', kind: 'flag', default: unseen },
    ...rest,
    { name: 'gm_notes', label: 'For your eyes only', kind: 'text', hint: 'a secret motive, a weakness, loot', default: notes },
  ];
  return { ...move, preparable: false, fields };
}

/**
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {Command} command
 * @param {Answers} answers
 * @returns {Letter}
 */
export function letterOf(campaign, move, command, answers) {
  const { unseen, gm_notes: notes, ...open } = command;
  const letter = { command: open, label: move.label, dice: diceOf(campaign, move, command, answers) };
  const form = { move, answers };
  if (!unseen && !notes) return { ...letter, form };
  // The GM's own notes must not be in a command that the players' archives hold, so they go first and apart.
  // Who is in a scene is left to the day, unless the GM has said.
  const isCast = answers.cast || move.fields?.some((field) => field.name === 'cast' && field.given);
  const prepare = { type: 'prepare', command: { ...open, during: undefined, cast: isCast ? open.cast : undefined }, notes };
  return {
    command: prepare,
    label: move.label,
    form,
    bringsIn: unseen ? undefined : { ...letter, label: `${move.label}: ${open.name ?? open.title}` },
  };
}

/**
 * The dice that a command will draw, as far as its form shows them, or undefined if it draws none.
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {Command} command
 * @param {Answers} answers
 */
export function diceOf(campaign, move, command, answers) {
  if (!move.draws) return undefined;
  const plainDice = /^(\d{0,2})d(\d+)\s*([+-]\s*\d+)?$/i.exec(String(command.dice ?? ''));
  if (plainDice) return Array(Number(plainDice[1] || 1)).fill(Number(plainDice[2]));
  // Where several heroes roll in one draw, the others' dice may come first.
  const rollers = campaign.scene?.conflict?.participants.filter((participant) => !participant.count);
  return rollers?.length === 1 ? diceChosen(answers, move.fields ?? []).map((die) => die.sides) : [];
}

/**
 * Reports whether a move is hidden whole, whatever its answers.
 * @param {Move} move
 */
export function isSecretMove({ seen, partly }) {
  return Boolean(seen) && !partly;
}

/**
 * Says who will see a command.
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {Command} command
 */
export function audienceView(campaign, move, { secret, unseen, gm_notes: notes }) {
  const hidden =
    (unseen && 'No player sees this until you bring it in.') ||
    (secret && (campaign.isGM ? 'Secret: no player sees this.' : 'Secret: only you and the GM see this.')) ||
    (isSecretMove(move) && move.seen);
  const open = move.seen ?? (notes ? 'Everyone sees this, but for your own notes.' : 'Everyone sees this.');
  return h('p', { class: hidden ? 'audience hidden' : 'audience' }, hidden || open);
}
