import { Problem } from '../lib/api.js';
import { button, fill, fold, h } from '../lib/dom.js';
import { reason } from '../lib/words.js';

/** @import { Api } from '../lib/api.js' */
/** @import { CampaignSummary } from '../types.js' */

/**
 * Takes a file that is dropped anywhere on the page, or picked.
 * @param {Api} owner
 * @param {CampaignSummary[]} campaigns Those that a log could be added to.
 */
export function importer(owner, campaigns) {
  const status = h('div', { role: 'status' });
  /** @type {HTMLInputElement} */
  const picker = h('input', { type: 'file', class: 'unseen', onchange: () => take(picker.files?.[0]) });
  const drop = h(
    'label',
    { class: 'drop' },
    picker,
    h('b', {}, 'Drop a file here, or pick one'),
    h('span', { class: 'hint' }, 'A Skald archive, a Roll20 or Foundry chat log, or a tally of dice'),
  );
  const die = h('input', { type: 'text', name: 'die', placeholder: 'd20' });
  const dates = h(
    'select',
    {},
    h('option', { value: '' }, 'As the file shows'),
    h('option', { value: 'dmy' }, 'Day first'),
    h('option', { value: 'mdy' }, 'Month first'),
  );
  const into = h(
    'select',
    {},
    h('option', { value: '' }, 'A new campaign'),
    campaigns.filter((each) => each.ruleset === 'freeform').map((each) => h('option', { value: each.id }, each.title)),
  );
  /** @type {(label: string, control: HTMLElement) => HTMLElement} */
  const field = (label, control) => h('div', { class: 'field' }, h('label', {}, label, control));
  const options = fold('Options', () =>
    h(
      'div',
      { class: 'fields' },
      field('Add a log to', into),
      field("A tally's die, if it does not say", die),
      field('Dates such as 01/02', dates),
    ),
  );
  let isBusy = false;

  /** @param {File | undefined} file */
  async function take(file) {
    if (!file || isBusy) return;
    isBusy = true;
    const bar = h('progress', { value: 0, 'aria-label': 'Import' });
    const stage = h('p', {}, `${file.name}: sending…`);
    fill(status, stage, bar);
    status.scrollIntoView({ block: 'nearest' });
    try {
      const query = {
        progress: true,
        into: into.value,
        name: file.name,
        die: die.value.trim(),
        dates: dates.value,
        time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      };
      const { id, report } = await owner.upload('/imports', query, file, (step) => {
        if (step.total > 0) bar.value = step.done / step.total;
        else bar.removeAttribute('value');
        stage.textContent = `${file.name}: ${step.stage}…`;
      });
      fill(status, h('p', {}, h('a', { class: 'button', href: `/c/${id}` }, 'Open the campaign')), h('pre', {}, report.text));
    } catch (error) {
      if (error instanceof Problem && error.code.includes('ambiguous')) options.open = true;
      fill(
        status,
        h('p', { class: 'fault', role: 'alert' }, reason(error)),
        h(
          'p',
          {},
          button('Try it again', () => take(file)),
        ),
      );
    } finally {
      isBusy = false;
      picker.value = '';
      status.scrollIntoView({ block: 'start' });
    }
  }

  for (const type of ['dragover', 'dragleave', 'drop']) {
    addEventListener(type, (event) => {
      const { dataTransfer } = /** @type {DragEvent} */ (event);
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      drop.classList.toggle('over', type === 'dragover');
      if (type === 'drop') void take(dataTransfer.files[0]);
    });
  }
  return [drop, options, status];
}
