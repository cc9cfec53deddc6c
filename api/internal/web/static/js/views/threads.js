import { makeMove, sendAtOnce } from '../forms/move-form.js';
import { button, h, update } from '../lib/dom.js';
import { oneAtATime } from '../lib/time.js';
import { secretTag } from './secret-tag.js';
import { reporting } from './toast.js';
import { momentLink } from './whereabouts.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Lead, Thread } from '../codex-types.js' */
/** @import { Move } from '../types.js' */

/** @type {Move} */
export const openThreadMove = {
  label: 'Open a thread',
  group: 'Threads',
  command: { type: 'thread.open' },
  fields: [
    { name: 'text', label: 'What is left open', kind: 'line', required: true, hint: 'a promise, a quest, a debt, a question' },
    { name: 'secret', label: 'Secret', kind: 'flag' },
  ],
};

/**
 * @param {Campaign} campaign
 * @param {Thread[]} threads
 * @param {boolean} mayClose
 */
export function threadList(campaign, threads, mayClose) {
  /** @type {(thread: Thread) => Move} */
  const closing = (thread) => ({
    label: 'Close this thread',
    group: 'Threads',
    hint: thread.text,
    command: { type: 'thread.close', thread: thread.id },
    fields: [{ name: 'text', label: 'How it ended', kind: 'line' }],
  });
  const rows = threads.map((thread) =>
    h(
      'li',
      { class: thread.open ? 'open' : 'closed' },
      h(
        'div',
        {},
        secretTag(thread),
        !thread.open && h('span', { class: 'tag' }, 'closed'),
        h('bdi', { class: 'named' }, thread.text, thread.outcome && ` → ${thread.outcome}`),
        momentLink(campaign, thread),
      ),
      thread.open &&
        mayClose &&
        button('Settle', () => makeMove(campaign, closing(thread)), {
          'aria-label': `Settle: ${thread.text}`,
          'data-key': `thread:${thread.id}`,
        }),
    ),
  );
  return h('ul', { class: 'listing' }, rows);
}

/**
 * Sentences that sound like threads, each a tap from being one.
 * @param {Campaign} campaign
 * @param {Lead[]} leads
 * @param {boolean} mayWrite
 */
export function leadList(campaign, leads, mayWrite) {
  const rows = leads.map((lead) => {
    const { seq: from, part, text, secret, speaker } = lead;
    /** @type {(label: string, command: import('../types.js').Command) => HTMLElement} */
    const offer = (label, command) =>
      button(label, () => sendAtOnce(campaign, { label, command }), {
        'aria-label': `${label}: ${text}`,
        'data-key': `${label}:${from}:${part}`,
      });
    const words = speaker ? `${speaker}: ${text}` : text;
    return h(
      'li',
      {},
      h('div', {}, secretTag(lead), h('bdi', { class: 'named' }, words), momentLink(campaign, lead)),
      mayWrite && [offer('Keep', { type: 'thread.open', text: words, from, secret }), offer('Drop', { type: 'thread.ignore', from, part })],
    );
  });
  return h('ul', { class: 'listing' }, rows);
}

/**
 * Keeps the open threads in view at the table.
 * @param {Campaign} campaign
 * @param {HTMLElement} home
 */
export function followThreads(campaign, home) {
  const mostShown = 8;
  const refresh = reporting(
    oneAtATime(async () => {
      /** @type {{threads: Thread[]}} */
      const { threads } = await campaign.api.get('/threads');
      const open = threads.filter((thread) => thread.open);
      update(home, open, () => [
        open.length > 0 && [
          h('h3', { class: 'kicker' }, 'Still open'),
          threadList(campaign, open.slice(-mostShown), campaign.seat.role !== 'spectator'),
        ],
        open.length > mostShown && h('a', { href: campaign.address('codex') }, `All ${open.length} are in the codex`),
      ]);
    }),
  );
  campaign.onChange((events) => {
    if (!events || events.some(({ type, data }) => type.startsWith('thread.') || data?.seq || data?.seqs || data?.struck)) void refresh();
  });
  void refresh();
}
