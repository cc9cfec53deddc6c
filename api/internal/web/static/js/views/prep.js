// What the GM keeps unseen: things that wait to be brought in, and the GM's side of a sheet or scene.
import { makeMove, moveButton, openMoves } from '../forms/move-form.js';
import { button, h } from '../lib/dom.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Field, Move, Prep, Side } from '../types.js' */

export const prepGroup = 'Prepared';

const seen = 'No player sees this.';

/**
 * A button that brings one thing in, and another that shows it.
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {Prep | undefined} prep
 * @param {() => void} onSent
 */
export function preparedView(campaign, move, prep, onSent) {
  const waiting = prep?.waiting.find((each) => each.id === move.command.prep);
  if (!waiting) return null;
  const { name, notes, seq, command } = waiting;
  const open = () => {
    const words = [command.text, command.about, command.goal, command.wants].map((text) => text && h('p', { class: 'lead' }, text));
    const discard = { label: 'Discard', group: '', seen, confirm: true, command: { type: 'retract', seq, reason: 'Discarded' } };
    openMoves(campaign, name, { entry: seq }, [words, notes && sideBox(h('p', {}, notes))].flat(), null, (moves) => [
      move,
      ...moves.filter((each) => each.command.type === 'amend').map((each) => ({ ...each, label: 'Change your notes' })),
      discard,
    ]);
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
