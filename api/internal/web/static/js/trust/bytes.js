import { bytesToHex } from '../../third_party/noble.js';

/** 128 random bits. Unlike crypto.subtle, getRandomValues is there over plain HTTP. */
export function randomHex() {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(16)));
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(String.fromCharCode(...bytes));
}

/**
 * Reads base64, in its one canonical spelling.
 * @param {string} text
 */
export function fromBase64(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  if (toBase64(bytes) !== text) throw new Error('Its base64 is not in canonical form.');
  return bytes;
}

/** @param {number} n */
export function uint32(n) {
  return Uint8Array.of(n >>> 24, n >>> 16, n >>> 8, n);
}
