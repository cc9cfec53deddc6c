import { h } from '../lib/dom.js';
import { remember } from '../lib/store.js';

const themes = { '': 'As the device', light: 'Light', dark: 'Dark' };

export function themeSwitch() {
  const root = document.documentElement;
  const chips = Object.entries(themes).map(([theme, label]) => {
    const onchange = () => remember('theme', (root.dataset.theme = theme));
    return h(
      'label',
      { class: 'chip' },
      h('input', { type: 'radio', name: 'theme', checked: (root.dataset.theme ?? '') === theme, onchange }),
      h('span', {}, label),
    );
  });
  return h('fieldset', { class: 'field' }, h('legend', {}, 'Paper'), h('div', { class: 'chips' }, chips));
}
