import { byId } from '../lib/dom.js';

/**
 * Wires the bar that picks which pane a narrow screen shows. A wide one shows them all.
 * @returns {(pane: string) => void}
 */
export function setUpTabs() {
  const tabs = [...byId('tabs').querySelectorAll('button')];
  /** @param {string} pane */
  function show(pane) {
    byId('main').dataset.pane = pane;
    for (const tab of tabs) tab.setAttribute('aria-pressed', String(tab.value === pane));
  }
  for (const tab of tabs) tab.addEventListener('click', () => show(tab.value));
  show(tabs[0].value);
  return show;
}
