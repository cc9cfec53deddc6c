import { dropped, picked, sourcesAmong } from '../lib/chosen-files.js';
import { button, byId, fill, h } from '../lib/dom.js';
import { sitAs } from '../lib/keyring.js';
import { reason } from '../lib/words.js';
import { importPreview } from './import-preview.js';
import { reportView } from './import-report.js';
import { reporting, toast } from './toast.js';

/** @import { Api } from '../lib/api.js' */
/** @import { Found, Source } from '../lib/chosen-files.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { CampaignSummary, ImportReport } from '../types.js' */

/**
 * Takes files or a folder that are dropped anywhere on the page, or picked.
 * @param {Api} owner
 * @param {CampaignSummary[]} campaigns
 * @param {(campaigns: CampaignSummary[]) => void} onCampaigns Called once an import has changed them.
 */
export function importer(owner, campaigns, onCampaigns) {
  const stage = h('div', { tabindex: -1 });
  const drop = h(
    'label',
    { class: 'drop' },
    picker({ multiple: true }),
    h('b', {}, 'Drop files or a folder here, or pick files'),
    h('span', { class: 'hint' }, 'A Skald archive, Roll20 or Foundry chat logs, or a tally of dice'),
  );
  const folder = h('label', { class: 'button folder' }, picker({ webkitdirectory: true }), "Pick a Foundry world's folder");
  const ways = h('div', { class: 'fields' }, drop, folder, h('p', { class: 'hint' }, 'Of a world, only the chat is sent.'));
  let current = new AbortController();
  let isStoring = false;

  /** @param {Record<string, boolean>} attributes */
  function picker(attributes) {
    /** @type {HTMLInputElement} */
    const input = h('input', { type: 'file', class: 'unseen', ...attributes, onchange });
    function onchange() {
      const found = picked(input.files ?? []);
      input.value = '';
      if (found.length > 0) void take(found);
    }
    return input;
  }

  /**
   * Ends whatever was on show, and shows something else.
   * @param {(signal: AbortSignal) => Child} render
   */
  function show(render) {
    current.abort();
    current = new AbortController();
    fill(stage, render(current.signal));
    ways.hidden = stage.querySelector('form') !== null;
    stage.focus({ preventScroll: true });
    byId('import').scrollIntoView();
  }

  /** @param {Found[] | Promise<Found[]>} found */
  async function take(found) {
    if (isStoring) return toast('An import is being stored. Bring the next one in when it is done.');
    show(() => h('p', { role: 'status' }, 'Looking for the log…'));
    const { signal } = current;
    try {
      const sources = await sourcesAmong(await found);
      if (signal.aborted) return;
      if (sources.length === 1) return preview(sources[0]);
      const worlds = sources.map((source) => button(source.label, () => preview(source)));
      show(() => h('div', { class: 'fields' }, h('h3', {}, 'Which world?'), h('div', { class: 'row' }, worlds)));
    } catch (error) {
      if (!signal.aborted) show(() => h('p', { class: 'fault', role: 'alert' }, reason(error)));
    }
  }

  /** @param {Source} source */
  function preview(source) {
    const extensible = campaigns.filter((each) => each.ruleset === 'freeform' && !each.closed).reverse();
    const onCancel = () => show(() => null);
    show((signal) => importPreview(owner, source, { extensible, signal, onCancel, onStoring: (now) => (isStoring = now), onStored }));
  }

  /** @type {(id: string, report: ImportReport) => void} */
  function onStored(id, report) {
    show(() =>
      h(
        'div',
        { class: 'fields preview' },
        h('h3', { role: 'status' }, h('bdi', {}, report.title), ' is on the shelf'),
        h('p', {}, h('a', { class: 'button', href: `/c/${id}`, onclick: () => sitAs(id, 'owner') }, 'Open the campaign')),
        reportView(report, true),
      ),
    );
    void reporting(async () => {
      ({ campaigns } = await owner.get('/campaigns', { closed: true }));
      onCampaigns(campaigns);
    })();
  }

  for (const type of ['dragover', 'dragleave', 'drop']) {
    addEventListener(type, (event) => {
      const { dataTransfer } = /** @type {DragEvent} */ (event);
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      drop.classList.toggle('over', type === 'dragover');
      if (type === 'drop') void take(dropped(dataTransfer));
    });
  }
  return [stage, ways];
}
