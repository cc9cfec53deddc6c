// What the GM keeps unseen: things that wait to be brought in, and the GM's side of a sheet or scene.
import { answersInWords } from '../forms/answers.js';
import { withPrep } from '../forms/letters.js';
import { makeMove, moveButton, openMoves, sendAtOnce } from '../forms/move-form.js';
import { refilled } from '../forms/refill.js';
import { button, h } from '../lib/dom.js';
import { openDialog } from './dialog.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Field, Moment, Move, Side } from '../types.js' */

export const prepGroup = 'Prepared';

const seen = 'No player sees this.';

/**
 * A button that brings one thing in, and another that shows it.
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {Moment} moment
 * @param {() => void} onSent
 */
export function preparedView(campaign, move, { prep, moves: offered }, onSent) {
  const waiting = prep?.waiting.find((each) => each.id === move.command.prep);
  if (!waiting) return null;
  const { name, notes, seq, command } = waiting;
  const open = () => {
    const maker = offered.find((each) => each.preparable && each.command.type === command.type);
    const filled = maker && refilled(maker, command);
    const { picked, typed } = answersInWords({}, filled?.fields?.filter((field) => field.name !== 'cast') ?? []);
    const discard = { label: 'Discard', group: '', seen, confirm: true, command: { type: 'retract', seq, reason: 'Discarded' } };
    const close = () => dialog.close();
    /** @param {Move} form */
    const change = (form) =>
      // Its own subject keeps its draft apart from that of a new one.
      makeMove(campaign, { ...withPrep(form, true, notes), subject: waiting.id }, (receipt) => {
        // While the new one only waits, it may yet be refused.
        if (receipt) sendAtOnce(campaign, { command: { ...discard.command, reason: 'Changed' }, label: `Discard the old ${name}` });
        close();
      });
    const dialog = openDialog(
      name,
      h('p', { class: 'hint' }, picked.join(' · ')),
      typed.slice(1).map((text) => h('p', { class: 'lead' }, text)),
      notes && sideBox(h('p', {}, notes)),
      h(
        'div',
        { class: 'moves row' },
        moveButton(campaign, move, close),
        filled && button('Change', () => change(filled)),
        moveButton(campaign, discard, close),
      ),
    );
  };
  return h(
    'span',
    { class: 'prepared' },
    moveButton(campaign, move, onSent),
    button('⋯', open, { class: 'quiet', 'aria-label': `Options for ${name}, prepared`, 'data-key': `prep:${seq}` }),
  );
}

/** @param {...import('../lib/dom.js').Child} children */
function sideBox(...children) {
  return h('div', { class: 'gm-side' }, h('p', { class: 'kicker' }, 'For your eyes only'), ...children);
}

/**
 * @param {Campaign} campaign
 * @param {string} id That of the character or scene.
 * @param {Side | undefined} side
 */
export function sideView(campaign, id, { notes = [], counters = [] } = {}) {
  if (notes.length + counters.length === 0) return null;
  return sideBox(
    notes.map(({ seq, text }) =>
      button(text, () => openMoves(campaign, 'Your note', { entry: seq }, h('p', { class: 'lead' }, text), null), {
        class: 'link',
        dir: 'auto',
      }),
    ),
    counters.length > 0 &&
      h(
        'div',
        { class: 'moves row' },
        counters.map(({ name, value }) =>
          button([`${name} `, h('b', {}, value)], () => makeMove(campaign, countMove(id, name)), { 'data-key': `secret:${id}:${name}` }),
        ),
      ),
  );
}

/**
 * @param {string} character
 * @param {string} name
 * @returns {Move}
 */
function countMove(character, name) {
  /** @type {(field: string, label: string) => Field[]} */
  const number = (field, label) => [{ name: field, label, kind: 'number', required: true }];
  const options = [
    { value: 'take', label: 'Take away', fields: number('lose', 'How much') },
    { value: 'add', label: 'Add', fields: number('amount', 'How much') },
    { value: 'set', label: 'Set', fields: number('value', 'To') },
    {
      value: 'remove',
      label: 'Remove',
      fields: [{ name: 'remove', label: 'Take it off the sheet', kind: /** @type {const} */ ('flag'), default: true }],
    },
  ];
  /** @type {Field[]} */
  const fields = [{ name: '', label: name, kind: 'choice', required: true, default: 'take', options }];
  return { label: `Change ${name}`, group: '', seen, command: { type: 'prep.count', character, name }, fields };
}
