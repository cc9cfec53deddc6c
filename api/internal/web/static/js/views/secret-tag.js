import { h } from '../lib/dom.js';

/** @param {{secret?: boolean}} item */
export function secretTag({ secret }) {
  return secret && h('span', { class: 'tag secret' }, 'secret');
}
