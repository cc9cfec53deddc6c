import { button, h } from '../lib/dom.js';
import { capital } from '../lib/words.js';
import { fallenDice, gradeTag } from './dice.js';
import { verdict } from './stage.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Entry } from '../types.js' */

/** What the audit needs and the table does not. */
const bookkeeping = new Set(['pantry.changed', 'text.amended', 'entry.marked', 'character.met']);

/** What is set in full ink, though the table did not word it. */
const consequences = new Set([
  'injury.taken',
  'character.taken_out',
  'character.died',
  'attack.made',
  'spell.cast',
  'damage.taken',
  'creature.fell',
  'creature.fled',
  'task.resolved',
  'level.gained',
  'dispute.opened',
]);

const mostSteps = 4;

/** @type {Record<string, string>} */
const marksOfNotes = { 'text.amended': 'reworded', 'roll.corrected': 'corrected', 'dispute.opened': 'disputed' };

/** @param {Entry} entry */
export function isShown(entry) {
  return !bookkeeping.has(entry.type) && !(entry.type === 'seat.added' && entry.first === 1);
}

/**
 * One entry of the journal.
 * @param {Entry} entry
 * @param {{onRoll: (entry: Entry) => void, onMenu?: (entry: Entry) => void}} actions
 */
export function entryView(entry, { onRoll, onMenu }) {
  const [kind, ...content] = entry.grade ? rollContent(entry, onRoll) : textContent(entry);
  const noted = new Set(entry.notes?.map((note) => marksOfNotes[note.type]));
  const marks = [entry.retracted && 'retracted', entry.secret && 'secret', ...noted].filter(Boolean);
  const tags = [...marks, ...(entry.ooc ? ['table talk'] : [])].map((mark) => h('span', { class: `tag ${mark}` }, mark));
  return h(
    'li',
    { class: ['entry', kind, ...marks, entry.ooc && 'ooc'].filter(Boolean).join(' '), 'data-seq': entry.seq },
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
    case 'scene.framed':
      return [
        'scene',
        h('h3', {}, data.title),
        data.where && h('p', { class: 'kicker' }, data.where),
        data.text && h('p', { class: 'opening' }, data.text),
      ];
    case 'scene.cut':
      return ['cut', h('p', {}, data.text)];
    case 'scene.resumed':
      return ['cut', h('p', {}, text)];
    case 'narration.added':
      return ['narration', h('p', {}, who, data.text)];
    case 'speech.added':
      return ['speech', h('p', {}, who, h('q', {}, data.text))];
    case 'conflict.declared':
    case 'fight.started':
    case 'stakes.set':
      return ['conflict', h('p', {}, text)];
    case 'fact.stated':
    case 'lore.recalled':
      return [
        'fact',
        h(
          'p',
          {},
          h('b', { class: 'who' }, type === 'fact.stated' ? 'Fact' : 'Lore'),
          ' ',
          data.text,
          data.source && h('small', {}, ` (${data.source})`),
        ),
      ];
    default:
      return [consequences.has(type) ? 'consequence' : 'record', h('p', {}, text)];
  }
}

/**
 * @param {Entry} entry
 * @param {(entry: Entry) => void} onRoll
 * @returns {[string, ...Child[]]}
 */
function rollContent(entry, onRoll) {
  const { dice, grade, outcome, results, steps, total } = entry.data;
  const opponents = (results ?? [])
    .filter((/** @type {{side: string}} */ each) => each.side === 'opposition')
    .map((/** @type {{character: string}} */ each) => each.character);
  const result = outcome ? verdict(outcome.winner) : total;
  const face = [
    h(
      'span',
      { class: 'throw' },
      fallenDice(dice ?? [], opponents),
      (result || result === 0) &&
        h('b', { class: `result ${outcome?.winner ?? ''}` }, typeof result === 'number' ? `= ${+result.toFixed(2)}` : result),
    ),
    h('span', { class: 'caption' }, steps?.length ? stepLines(steps) : entry.text, ' ', gradeTag(grade)),
  ];
  return ['roll', button(face, () => onRoll(entry), { class: 'roll-card', title: 'Explain this roll', 'data-key': `roll:${entry.seq}` })];
}

/**
 * The start of a roll's working. Its explanation has the rest.
 * @param {{text: string, dice?: number}[]} steps
 */
function stepLines(steps) {
  const rolled = steps.filter((step) => step.dice);
  return [
    ...rolled.slice(0, mostSteps).map((step) => h('span', { class: 'step' }, capital(step.text))),
    rolled.length > mostSteps && h('small', {}, `and ${rolled.length - mostSteps} more`),
  ];
}
