import { copyText } from '../lib/clipboard.js';
import { button, fill, fold, h } from '../lib/dom.js';
import { recall, remember } from '../lib/store.js';
import { directionOf, reason } from '../lib/words.js';
import { openDialog } from './dialog.js';
import { findingsView } from './retelling-findings.js';
import { sessionName } from './timeline.js';
import { toast } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Query } from '../lib/api.js' */
/** @import { Brief, CheckedDraft, Session } from '../types.js' */

/**
 * Opens the desk at which a session is retold: copy the brief, paste a draft, see it checked, and accept it.
 * @param {Campaign} campaign
 * @param {Session[]} sessions
 * @param {number} reading The session that is being read, or 0.
 */
export function openRetelling(campaign, sessions, reading) {
  const desk = h('div', { class: 'fields' });
  const leaving = new AbortController();
  const options = sessions.map((each) =>
    h('option', { value: each.number, selected: each.number === (reading || sessions.length) }, sessionName(each)),
  );
  const session = h('select', { id: 'retell-session', onchange: () => void turnTo(0) }, options);
  const dialog = openDialog('Retell a session', sessions.length > 1 && field('Session', session), desk);
  dialog.classList.add('retelling');
  dialog.addEventListener('close', () => leaving.abort());

  /** @param {number} part */
  async function turnTo(part) {
    const query = { session: session.value, part: part || undefined };
    fill(desk, h('p', { class: 'empty' }, 'Reading the session…'));
    try {
      /** @type {Brief} */
      const brief = await campaign.api.get('/retelling', query);
      if (query.session !== session.value) return;
      if (!part && brief.parts.length > 1) return void turnTo(1);
      // A long session stays open at its next part.
      const onAccepted = () => (part > 0 && part < brief.parts.length ? void turnTo(part + 1) : dialog.close());
      fill(
        desk,
        part > 0 && partField(brief, part, turnTo),
        brief.beats.length > 0
          ? deskView(campaign, brief, query, leaving.signal, onAccepted)
          : h('p', { class: 'empty' }, 'Nothing in this session is part of the story yet.'),
      );
    } catch (error) {
      fill(desk, h('p', { class: 'fault' }, reason(error)));
    }
  }
  void turnTo(0);
}

/** @type {(label: string, control: HTMLElement, hint?: string) => HTMLElement} */
const field = (label, control, hint) =>
  h('div', { class: 'field' }, h('label', { for: control.id }, label), hint && h('p', { class: 'hint' }, hint), control);

/**
 * @param {Brief} brief
 * @param {number} part
 * @param {(part: number) => unknown} turnTo
 */
function partField(brief, part, turnTo) {
  const options = brief.parts.map(({ number, title }) =>
    h('option', { value: number, selected: number === part }, `${number} of ${brief.parts.length}${title && `: ${title}`}`),
  );
  const select = h('select', { id: 'retell-part' }, options);
  select.addEventListener('change', () => turnTo(Number(select.value)));
  return field('Part', select, 'This session is long, so it goes scene by scene.');
}

/**
 * @param {Campaign} campaign
 * @param {Brief} brief
 * @param {Query} query
 * @param {AbortSignal} signal Stops the writer when the desk is closed.
 * @param {() => void} onAccepted
 */
function deskView(campaign, brief, query, signal, onAccepted) {
  // A phone may drop the page while its owner is in another app, getting the draft.
  const keptAs = campaign.storeName(`retelling/${brief.session}/${query.part ?? 0}`);
  /** @type {{text?: string, by?: string}} */
  const kept = recall(keptAs, {});
  const text = h('textarea', { id: 'retell-draft', oninput: edited }, kept.text);
  const by = h('input', { id: 'retell-by', type: 'text', maxlength: 100, value: kept.by, oninput: keep });
  const fault = h('p', { class: 'fault', role: 'alert' });
  const result = h('div', { class: 'fields', tabindex: -1 });

  function keep() {
    remember(keptAs, { text: text.value, by: by.value });
  }

  // What is accepted must be what was checked.
  function edited() {
    keep();
    fill(result);
  }

  /** @type {(path: string, more: Query, init: RequestInit) => Promise<any>} */
  const post = (path, more, init) => campaign.api.call(path, { ...query, ...more }, { method: 'POST', ...init });
  const body = () => JSON.stringify({ text: text.value, by: by.value });

  /** @type {(label: string, busy: string, task: () => Promise<unknown>, kind?: string) => HTMLElement} */
  function action(label, busy, task, kind) {
    const control = button(label, run, { class: kind });
    async function run() {
      fault.textContent = '';
      Object.assign(control, { disabled: true, textContent: busy });
      try {
        await task();
      } catch (error) {
        fault.textContent = reason(error);
        fault.scrollIntoView({ block: 'center' });
      }
      Object.assign(control, { disabled: false, textContent: label });
    }
    return control;
  }

  async function copy() {
    await copyText(brief.text).catch(() =>
      Promise.reject(new Error('This browser does not let a page copy. Open the brief, and copy it yourself.')),
    );
    toast('The brief is copied.');
  }

  async function write() {
    if (text.value.trim() && !confirm('Replace the draft below?')) return;
    /** @type {{text: string, by: string}} */
    const draft = await post('/retelling/draft', {}, { signal });
    [text.value, by.value] = [draft.text, draft.by];
    edited();
    await check();
  }

  async function check() {
    const sent = text.value;
    if (!sent.trim()) throw new Error('Paste a draft first.');
    /** @type {CheckedDraft} */
    const report = await post('/retelling', { dry_run: true }, { body: body() });
    if (sent !== text.value) return;
    const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
    const accept = async () => {
      await post(
        '/retelling',
        {},
        { body: body(), headers: { 'Idempotency-Key': `${key}-${encodeURIComponent(by.value).slice(0, 100)}` } },
      );
      remember(keptAs, { by: by.value });
      onAccepted();
    };
    const label = report.findings.length > 0 ? 'Accept it anyway' : 'Accept it';
    fill(
      result,
      findingsView(brief, report),
      campaign.isGM
        ? [field('Written by', by, 'Who or what wrote it. The colophon says so.'), action(label, 'Accepting…', accept, 'primary')]
        : h('p', { class: 'hint' }, 'Only the GM can accept a retelling. Send them the draft.'),
    );
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: 'start' });
  }

  return [
    h('p', {}, 'Give the brief to a writer: a person, or a language model. It holds no secrets, and this page sends it nowhere else.'),
    h(
      'div',
      { class: 'row' },
      action('Copy the brief', 'Copying…', copy),
      brief.writer && action(`Ask ${brief.writer} to write it`, 'Writing. This may take minutes…', write),
    ),
    fold('Read the brief', () => h('pre', { class: 'brief', tabindex: 0, dir: directionOf(brief.text) }, brief.text)),
    field('The draft', text, `Each paragraph ends with the beats that it tells, such as [${brief.beats[0].id}].`),
    fault,
    h('div', { class: 'row' }, action('Check it', 'Checking…', check)),
    result,
  ];
}
