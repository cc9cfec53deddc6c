import { button, byId, h } from '../lib/dom.js';
import { reason } from '../lib/words.js';

/**
 * Shows a passing message, above any open dialog.
 * @param {string} text
 */
export function toast(text) {
  /** @type {HTMLElement} */
  const note = h(
    'div',
    { class: 'toast', role: 'alert' },
    h('p', {}, text),
    button('×', () => note.remove(), { class: 'quiet close', 'aria-label': 'Dismiss' }),
  );
  const home = [...document.querySelectorAll('dialog[open]')].at(-1) ?? byId('toasts');
  home.querySelector('.toast')?.remove();
  home.append(note);
  setTimeout(() => note.remove(), 4000 + text.length * 60);
}

/**
 * Wraps a task, so that its failure is shown.
 * @template {unknown[]} Args
 * @param {(...args: Args) => unknown} task
 * @returns {(...args: Args) => Promise<void>}
 */
export function reporting(task) {
  return async (...args) => {
    try {
      await task(...args);
    } catch (error) {
      toast(reason(error));
    }
  };
}
