import { copyText } from '../lib/clipboard.js';
import { button, h } from '../lib/dom.js';
import { reporting, toast } from './toast.js';

/**
 * A link to select or copy.
 * @param {string} id
 * @param {string} link
 */
export function linkBox(id, link) {
  /** @type {HTMLInputElement} */
  const box = h('input', { type: 'text', id, readonly: true, value: link, 'aria-label': 'Link', onfocus: () => box.select() });
  async function copy() {
    await copyText(link);
    toast('The link is copied.');
  }
  return h('div', { class: 'box' }, box, button('Copy', reporting(copy)));
}
