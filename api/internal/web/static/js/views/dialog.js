import { button, h, twinOf } from '../lib/dom.js';

/** @import { Child } from '../lib/dom.js' */

let serial = 0;

/**
 * Opens a modal sheet. It leaves the page when it closes.
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const heading = h('h2', { id: `dialog-${++serial}`, tabindex: -1 }, title);
  const close = button('×', () => dialog.close(), { class: 'quiet close', 'aria-label': 'Close' });
  const body = h('div', { class: 'body' }, ...children);
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', { 'aria-labelledby': heading.id, onclose }, h('header', {}, heading, close), body);
  const opener = document.activeElement;
  function onclose() {
    dialog.remove();
    // The browser gives the focus back to the opener, unless a live update has replaced it.
    if (document.activeElement !== document.body) return;
    const heir = twinOf(opener, document) ?? document.getElementById('scroller');
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
  dialog.addEventListener('mousedown', (event) => event.target === dialog && event.detail < 2 && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  // The keyboard comes up if typing is the first thing to do, or the only one.
  const boxes = [...body.querySelectorAll('form :is(input, textarea, select)')];
  const lone = boxes.filter((box) => box.matches(':invalid'));
  const first = boxes[0]?.matches('[type=text], textarea') ? boxes[0] : lone.length === 1 && lone[0].matches('[type=number]') && lone[0];
  (first instanceof HTMLElement ? first : heading).focus();
  return dialog;
}
