// An RFC 6962 tree. Hashes are in base64, as checkpoints spell them.
import { concatBytes, sha256, utf8ToBytes } from '../../third_party/noble.js';
import { fromBase64, toBase64 } from './bytes.js';

/** @typedef {{size: number, peaks: string[]}} Tree The roots of its perfect subtrees, largest first. */
/** @typedef {{size: number, root: string}} Head */

/** @param {string} stored */
export function leafHash(stored) {
  return toBase64(sha256(concatBytes(Uint8Array.of(0), utf8ToBytes(stored))));
}

/**
 * @param {string} left
 * @param {string} right
 */
function nodeHash(left, right) {
  const halves = [fromBase64(left), fromBase64(right)];
  if (halves.some((half) => half.length !== 32)) throw new Error('A hash is not 32 bytes long.');
  return toBase64(sha256(concatBytes(Uint8Array.of(1), ...halves)));
}

/**
 * Adds a leaf, or the root of a perfect subtree whose width divides the tree's size.
 * @param {Tree} tree
 * @param {string} hash
 * @returns {Tree}
 */
export function append(tree, hash, width = 1) {
  const peaks = [...tree.peaks];
  for (let size = tree.size / width; size % 2 === 1; size = (size - 1) / 2) hash = nodeHash(peaks.pop() ?? '', hash);
  return { size: tree.size + width, peaks: [...peaks, hash] };
}

/**
 * Returns the root, or "" if the tree has the wrong peaks for its size.
 * @param {Tree} tree
 */
export function rootOf({ size, peaks }) {
  if (size === 0 || peaks.length !== size.toString(2).replaceAll('0', '').length) return '';
  return peaks.reduceRight((right, left) => nodeHash(left, right));
}

/**
 * Returns the root of the tree that has these leaves, or "" if the parts do not fit. It throws on a malformed hash.
 * @param {{seq: number, hash: string}[]} leaves In order.
 * @param {string[]} between From left to right, the roots of the largest perfect subtrees that hold none of them.
 * @param {number} size
 */
export function rootAround(leaves, between, size) {
  if (!leaves.every(({ seq }) => Number.isInteger(seq) && seq <= size)) return '';
  /** @type {Tree} */
  let tree = { size: 0, peaks: [] };
  let used = 0;
  for (const { seq, hash } of [...leaves, { seq: size + 1, hash: '' }]) {
    if (seq <= tree.size) return '';
    while (tree.size < seq - 1) {
      let width = 1;
      while (tree.size % (2 * width) === 0 && tree.size + 2 * width < seq) width *= 2;
      tree = append(tree, between[used++] ?? '', width);
    }
    if (seq <= size) tree = append(tree, hash);
  }
  return used === between.length ? rootOf(tree) : '';
}

/**
 * Checks a consistency proof: that the newer tree begins with the whole of the older (RFC 9162, 2.1.4.2).
 * @param {Head} older
 * @param {Head} newer
 * @param {string[]} proof
 */
export function isPrefix(older, newer, proof) {
  if (older.size >= newer.size) return older.size === newer.size && older.root === newer.root;
  const path = /^10*$/.test(older.size.toString(2)) ? [older.root, ...proof] : proof;
  let [oldIndex, newIndex] = [older.size - 1, newer.size - 1];
  const climb = () => ([oldIndex, newIndex] = [Math.floor(oldIndex / 2), Math.floor(newIndex / 2)]);
  while (oldIndex % 2 === 1) climb();
  let [oldRoot, newRoot] = [path[0], path[0]];
  try {
    for (const hash of path.slice(1)) {
      if (newIndex === 0) return false;
      if (oldIndex % 2 === 1 || oldIndex === newIndex) {
        [oldRoot, newRoot] = [nodeHash(hash, oldRoot), nodeHash(hash, newRoot)];
        while (oldIndex % 2 === 0 && oldIndex !== 0) climb();
      } else {
        newRoot = nodeHash(newRoot, hash);
      }
      climb();
    }
  } catch {
    return false;
  }
  return newIndex === 0 && oldRoot === older.root && newRoot === newer.root;
}
