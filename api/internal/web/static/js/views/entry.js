import { askGames, games } from '../games/games.js';
import { button, h } from '../lib/dom.js';
import { rollFace } from './roll-face.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { CheckedEntry } from '../trust/claims.js' */
/** @import { Entry } from '../types.js' */

/**
 * Bookkeeping is what the audit needs and the table does not. A consequence is set in full ink, though the table did not word it.
 * @type {Record<string, string>}
 */
const kinds = Object.assign(
  {
    'text.amended': 'bookkeeping',
    'entry.marked': 'bookkeeping',
    'entry.starred': 'bookkeeping',
    'character.met': 'bookkeeping',
    'character.died': 'consequence',
    'dispute.opened': 'consequence',
    'thread.closed': 'thread',
  },
  ...games.map((game) => game.entryKinds),
);

/** @type {Record<string, string>} */
const marksOfNotes = { 'text.amended': 'reworded', 'dispute.opened': 'disputed', 'thread.closed': 'closed' };

/** @param {Entry} entry */
export function isShown(entry) {
  return kinds[entry.type] !== 'bookkeeping' && !(entry.type === 'seat.added' && entry.first === 1);
}

/**
 * One entry of the journal.
 * @param {CheckedEntry} entry
 * @param {{onRoll: (entry: Entry) => void, onMenu?: (entry: Entry) => void, addressOf?: (seq: number) => string, recapOf?: (session: number) => Child}} actions
 *   With addressOf, a late entry links to its place. With recapOf, a session's start offers to recall the one before.
 */
export function entryView(entry, { onRoll, onMenu, addressOf, recapOf }) {
  const { roll } = entry;
  const card = { class: 'roll-card', title: 'Explain this roll', 'data-key': `roll:${entry.seq}` };
  const [kind, ...content] = roll
    ? ['roll', button(rollFace(roll), () => onRoll(entry), card)]
    : (askGames((game) => game.entry?.(entry)) ?? textContent(entry));
  if (entry.session && entry.session > 1 && !entry.retracted) content.push(recapOf?.(entry.session - 1));
  const noted = new Set(entry.notes?.map((note) => marksOfNotes[note.type]));
  const marks = [
    (roll ?? entry).retracted && 'retracted',
    entry.secret && 'secret',
    roll?.corrected && 'corrected',
    !!entry.stars && 'starred',
    ...noted,
  ].filter(Boolean);
  const tags = [...marks, ...(entry.ooc ? ['table talk'] : [])].map((mark) => h('span', { class: `tag ${mark}` }, mark));
  if (entry.after) tags.push(h('span', { class: 'tag late' }, 'added later'));
  if (entry.after && addressOf) tags.push(h('a', { class: 'seq', href: addressOf(entry.seq) }, 'See its place'));
  return h(
    'li',
    { class: ['entry', kind, ...marks, entry.ooc && 'ooc'].filter(Boolean).join(' '), 'data-seq': entry.seq, 'data-first': entry.first },
    h('div', { class: 'words' }, ...content, tags.length > 0 && h('p', { class: 'tags' }, tags)),
    onMenu &&
      button('⋯', () => onMenu(entry), {
        class: 'quiet entry-menu',
        'aria-label': `Options for entry ${entry.seq}`,
        'data-key': `entry:${entry.seq}`,
      }),
  );
}

/**
 * @param {Entry} entry
 * @returns {[string, ...Child[]]}
 */
function textContent({ type, data, text, speaker, by, ooc, secret }) {
  const name = speaker ?? ((ooc || secret) && by);
  const who = name && [h('b', { class: 'who' }, name), ' '];
  switch (type) {
    case 'session.started':
      return ['session', h('p', { class: 'kicker' }, 'Session', data.date && ` of ${data.date}`), data.title && h('h2', {}, data.title)];
    case 'session.summarised':
      return ['cut', h('p', { class: 'kicker' }, 'In summary'), h('p', {}, data.text)];
    case 'scene.headed':
    case 'scene.framed':
      return [
        'scene',
        h('h3', {}, data.title || 'A new scene'),
        data.where && h('p', { class: 'kicker' }, data.where),
        data.text && h('p', { class: 'opening' }, data.text),
      ];
    case 'scene.cut':
      return ['cut', h('p', {}, data.text)];
    case 'scene.resumed':
      return ['cut', h('p', {}, text)];
    case 'thread.opened':
      return ['thread', h('p', {}, h('b', { class: 'who' }, 'Thread'), ' ', h('bdi', {}, data.text))];
    case 'narration.added':
      return ['narration', data.card ? cardView(who, data.text) : h('p', {}, who, data.text)];
    case 'speech.added':
      return ['speech', h('p', {}, who, h('q', {}, data.text))];
    default:
      return [kinds[type] ?? 'record', h('p', {}, text)];
  }
}

/**
 * What another tool printed shows its first line, since the rest is mostly rules.
 * @param {Child} who
 * @param {string} text
 */
function cardView(who, text) {
  const [first, ...rest] = text.split('\n');
  if (rest.length === 0) return h('p', {}, who, first);
  // Opening it is no tap on the entry.
  const summary = h('summary', { onclick: (/** @type {Event} */ event) => event.stopPropagation() }, who, first);
  return h('details', {}, summary, h('p', {}, rest.join('\n')));
}
