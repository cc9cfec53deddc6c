import { button, byId, fill, h } from '../lib/dom.js';
import { capital, list } from '../lib/words.js';
import { subjectRow } from './codex-entry.js';
import { secretTag } from './secret-tag.js';
import { threadList } from './threads.js';
import { reporting } from './toast.js';
import { whereabouts } from './whereabouts.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Found } from '../codex-types.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Entry } from '../types.js' */

const mostFound = 100;

/**
 * Answers the page's search box.
 * @param {Campaign} campaign
 * @param {(entry: Entry) => void} visit
 */
export function setUpSearch(campaign, visit) {
  const form = /** @type {HTMLFormElement} */ (byId('search'));
  const asked = () => String(new FormData(form).get('q')).trim();
  const search = reporting(async () => {
    const q = asked();
    /** @type {Found | undefined} */
    const found = q ? await campaign.api.get('/search', { q, limit: mostFound }) : undefined;
    if (q === asked()) fill(byId('results'), found && foundView(campaign, q, found, visit));
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void search();
  });
  form.addEventListener('input', () => asked() || search());
}

/**
 * @param {Campaign} campaign
 * @param {string} q
 * @param {Found} found
 * @param {(entry: Entry) => void} visit
 * @returns {Child}
 */
function foundView(campaign, q, { codex = [], threads = [], entries, spellings }, visit) {
  /** @type {(title: string) => HTMLElement} */
  const heading = (title) => h('h3', { class: 'kicker' }, title);
  const firstNear = entries.findIndex((entry) => entry.match === 'near');
  const hits = entries.map((entry, i) => {
    const label = [secretTag(entry), entry.text, h('small', { class: 'where' }, capital(whereabouts(entry)))];
    return h(
      'li',
      {},
      i === firstNear && heading('Near matches'),
      button(label, () => visit(entry), { class: 'link' }),
    );
  });
  const subjects = codex.map((subject) => subjectRow(campaign, subject));
  return [
    spellings && h('p', { class: 'hint' }, `Nothing is spelled just so. This is for ${list(spellings.map((each) => `“${each}”`))}.`),
    codex.length > 0 && [heading('In the codex'), h('ul', { class: 'listing' }, subjects)],
    threads.length > 0 && [heading('Threads'), threadList(campaign, threads, false)],
    entries.length === mostFound && h('p', { class: 'hint' }, `These are the latest ${mostFound}. Add a word to find earlier ones.`),
    entries.length > 0 ? h('ul', { class: 'results' }, hits) : h('p', { class: 'empty' }, `Nothing says “${q}”.`),
  ];
}
