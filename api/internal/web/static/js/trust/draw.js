// The commit-and-reveal draw, as internal/dice/draw makes it.
import { bytesToHex, concatBytes, hexToBytes, hmac, sha256, utf8ToBytes } from '../../third_party/noble.js';
import { uint32 } from './bytes.js';

/** @import { Die, Draw } from '../types.js' */

const fateSides = -1;

/**
 * Returns the commitment to a secret, or "" if it is not 32 bytes in lower-case hex.
 * @param {string} secret
 */
export function commitmentTo(secret) {
  return /^[0-9a-f]{64}$/.test(secret) ? bytesToHex(sha256(hexToBytes(secret))) : '';
}

/**
 * Works out the faces of a draw.
 * @param {string} origin
 * @param {Pick<Draw, 'seat' | 'chain' | 'number' | 'secret' | 'nonces'>} draw
 * @param {number[]} dice The sides of each die, in draw order.
 */
export function drawFaces(origin, draw, dice) {
  const parts = ['skald-draw-v1', origin, draw.seat, draw.chain, String(draw.number), ...draw.nonces.map((nonce) => nonce.value)];
  const message = concatBytes(...parts.map(utf8ToBytes).flatMap((part) => [uint32(part.length), part]));
  const stream = wordsOf(hexToBytes(draw.secret), message);
  return dice.map((sides) => (sides === fateSides ? face(stream, 3) - 2 : face(stream, sides)));
}

/**
 * @param {Uint8Array} secret
 * @param {Uint8Array} message
 * @returns {Generator<number, never>}
 */
function* wordsOf(secret, message) {
  for (let block = 0; ; block++) {
    const bytes = hmac(sha256, secret, concatBytes(message, uint32(block)));
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    for (let offset = 0; offset < bytes.length; offset += 4) yield view.getUint32(offset);
  }
}

/**
 * @param {Generator<number, never>} stream
 * @param {number} sides
 */
function face(stream, sides) {
  if (!(sides >= 1 && sides < 2 ** 31)) return NaN;
  // Words in the last, partial run of faces would favour the low ones.
  const limit = 2 ** 32 - (2 ** 32 % sides);
  for (;;) {
    const word = stream.next().value;
    if (word < limit) return (word % sides) + 1;
  }
}

/** @param {Die[]} dice */
export function drawnDice(dice) {
  return dice.filter((die) => die.grade === 'witnessed' || die.grade === 'host');
}

/**
 * Reports whether a roll's drawn dice show the faces that its secret and nonces give.
 * @param {string} origin
 * @param {Draw} draw
 * @param {Die[]} dice
 */
export function facesHold(origin, draw, dice) {
  if (!commitmentTo(draw.secret)) return false;
  const drawn = drawnDice(dice);
  return drawFaces(
    origin,
    draw,
    drawn.map((die) => die.sides),
  ).every((right, i) => right === drawn[i].face);
}
