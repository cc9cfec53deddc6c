// A server that has lost events cannot prove what they followed from. The page can, if it has kept their hashes.
import { rollInBrief } from './brief.js';
import { append } from './merkle.js';

/** @import { Tree } from './merkle.js' */
/** @import { JournalEvent } from '../types.js' */

/**
 * @typedef {object} Trail The latest events that a page has followed.
 * @property {Tree} base The tree before them.
 * @property {string[]} leaves
 * @property {{seq: number, text?: string}[]} rolls Those among them that held dice. Only the latest keep their words.
 */

const mostLeaves = 2000;
const mostWorded = 50;

/**
 * @param {Tree} base
 * @returns {Trail}
 */
export function trailFrom(base) {
  return { base, leaves: [], rolls: [] };
}

/**
 * @param {Trail} trail
 * @param {JournalEvent} event
 * @param {string} leaf
 */
export function extendTrail(trail, event, leaf) {
  trail.leaves.push(leaf);
  if (Array.isArray(event.data?.dice) && event.type !== 'roll.corrected') {
    trail.rolls.push({ seq: event.seq, text: rollInBrief(event) });
    delete trail.rolls.at(-mostWorded - 1)?.text;
  }
  if (trail.leaves.length <= mostLeaves) return;
  trail.base = append(trail.base, trail.leaves.shift() ?? '');
  if (trail.rolls[0]?.seq <= trail.base.size) trail.rolls.shift();
}

/**
 * The tree as the page saw it at a size, or at the nearest size that the trail reaches.
 * @param {Trail} trail
 * @param {number} size
 */
export function treeNear({ base, leaves }, size) {
  return leaves.slice(0, Math.max(0, size - base.size)).reduce((tree, leaf) => append(tree, leaf), base);
}

/**
 * @param {Trail} trail
 * @param {number} seq
 * @returns {string | undefined}
 */
export function leafAt({ base, leaves }, seq) {
  return leaves[seq - base.size - 1];
}
