import { bytesToHex, concatBytes, hashes, sha256, sha512, utf8ToBytes, verify } from '../../third_party/noble.js';
import { fromBase64 } from './bytes.js';

hashes.sha512 = sha512;

/** @typedef {{origin: string, size: number, root: string, signed: string}} Checkpoint */

const checkpointForm = /^(skald\/(\S+)\n([1-9]\d{0,14})\n(\S{44})\n)\n((?:— \S+ \S+\n)+)$/;
const keyForm = /^skald\+([0-9a-f]{8})\+(\S{44})$/;

/**
 * Reads a signed checkpoint. It throws unless the verifier key signed it.
 * @param {string} signed
 * @param {string} key
 * @returns {Checkpoint}
 */
export function openCheckpoint(signed, key) {
  const [, body, origin, size, root, lines] = checkpointForm.exec(signed) ?? [];
  const [, keyHash, encodedKey] = keyForm.exec(key) ?? [];
  if (!body || !keyHash || fromBase64(root).length !== 32) throw new Error('It is not in canonical form.');
  // Others may have signed it too.
  const signature = [...lines.matchAll(/^— skald (\S{92})$/gm)].map((line) => fromBase64(line[1])).find((bytes) => idOf(bytes) === keyHash);
  const publicKey = fromBase64(encodedKey);
  const hashOfKey = sha256(concatBytes(utf8ToBytes('skald\n'), publicKey));
  // The lenient ZIP 215 rules would accept signatures that `skald verify` rejects, and so leave a player no evidence.
  if (
    !signature ||
    idOf(hashOfKey) !== keyHash ||
    publicKey[0] !== 1 ||
    !verify(signature.subarray(4), utf8ToBytes(body), publicKey.subarray(1), { zip215: false })
  ) {
    throw new Error(`It is not signed by the key ${fingerprint(key)}.`);
  }
  return { origin, size: Number(size), root, signed };
}

/** @param {Uint8Array} bytes A signature, or the hash of a key. */
function idOf(bytes) {
  return bytesToHex(bytes.subarray(0, 4));
}

/**
 * A form of a verifier key that is short enough to read aloud.
 * @param {string} key
 */
export function fingerprint(key) {
  return bytesToHex(sha256(utf8ToBytes(key)).subarray(0, 16)).replace(/(.{4})(?=.)/g, '$1-');
}
