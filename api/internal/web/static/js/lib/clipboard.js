import { h } from './dom.js';

/** @param {string} text */
export async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // The clipboard API is missing over plain HTTP.
  const focused = document.activeElement;
  const box = h('textarea', { class: 'unseen', readonly: true }, text);
  (focused?.closest('dialog') ?? document.body).append(box);
  box.select();
  const copied = document.execCommand('copy');
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (!copied) throw new Error('This browser does not let a page copy. Select the link and copy it yourself.');
}
