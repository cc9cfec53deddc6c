import { makeMove } from '../forms/move-form.js';
import { button, fill, h } from '../lib/dom.js';
import { openDialog } from '../views/dialog.js';
import { counter } from '../views/facts.js';
import { reporting } from '../views/toast.js';
import { dialOf, pad, stepper, upTo } from './freeform-stepper.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Move, Sheet } from '../types.js' */
/** @import { Dial } from './freeform-stepper.js' */
/** @import { Play } from './games.js' */

/** @typedef {{name: string, value: number, max?: number, reading: string}} Counter */

const [leastOnPad, mostOnPad] = [30, 300];

/**
 * @param {Sheet} sheet
 * @returns {Counter[]}
 */
function countersOf(sheet) {
  const maxima = new Map(Object.entries(sheet.freeform?.maxima ?? {}));
  return Object.entries(sheet.counters ?? {})
    .map(([name, value]) => ({
      name,
      value,
      max: maxima.get(name),
      reading: maxima.has(name) ? `${value}/${maxima.get(name)}` : `${value}`,
    }))
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

/** @param {Sheet} sheet */
export function counterFacts(sheet) {
  return countersOf(sheet).map(({ name, reading }) => counter(name, reading));
}

/**
 * @param {Sheet} sheet
 * @param {Play} play
 */
export function counterControls(sheet, { campaign, moves }) {
  const move = moves.find(({ subject, command }) => subject === sheet.id && command.type === 'counter.add');
  if (!move) return null;
  const rows = countersOf(sheet).map((each) => {
    const { name, value, max, reading } = each;
    const dial = dialOf(campaign, move, `${sheet.name}: ${name}`, (amount) => ({ name, amount }));
    const face = [h('span', {}, name), ' ', h('b', {}, reading), max && gauge(value / max)];
    return stepper(dial, face, () => openCounter(campaign, sheet, each, dial));
  });
  return h('div', { class: 'steppers', 'data-part': 'counters' }, rows);
}

/** @param {number} share */
function gauge(share) {
  const bar = h('i', { class: 'gauge' });
  bar.style.width = `${100 * Math.min(Math.max(share, 0), 1)}%`;
  return bar;
}

/**
 * Any loss is one more tap. The counter's other moves are under the pad.
 * @param {Campaign} campaign
 * @param {Sheet} sheet
 * @param {Counter} counter
 * @param {Dial} dial
 */
function openCounter(campaign, sheet, { name, value, max, reading }, dial) {
  const [ways, amounts] = [h('div', { class: 'ways', role: 'group', 'aria-label': 'Up or down' }), h('div')];
  const sizes = upTo(Math.min(Math.max(value, max ?? 0, leastOnPad), mostOnPad));
  /** @param {number} sign */
  function show(sign) {
    /** @type {(label: string, its: number) => HTMLElement} */
    const way = (label, its) => button(label, () => show(its), { 'aria-pressed': String(its === sign), 'data-key': label });
    fill(ways, way('Lose', -1), way('Gain', 1));
    const signedSizes = sizes.map((size) => sign * size);
    fill(
      amounts,
      pad(signedSizes, (amount) => {
        dialog.close();
        void dial.turn(amount);
      }),
    );
  }
  /** @type {(label: string, type: string) => HTMLElement} */
  const other = (label, type) =>
    button(
      label,
      reporting(async () => {
        /** @type {{moves: Move[]}} */
        const { moves } = await campaign.api.get('/moves', { subject: sheet.id });
        const move = moves.find(({ command }) => command.type === type);
        if (move) makeMove(campaign, aboutOne(move, name), () => dialog.close());
      }),
    );
  show(value > 0 ? -1 : 1);
  const others = [other('Another amount', 'counter.add'), other('Set', 'counter.set'), other('Remove', 'counter.remove')];
  const dialog = openDialog(`${dial.name} ${reading}`, ways, amounts, h('div', { class: 'moves row' }, others));
}

/**
 * Narrows a move whose first question is which counter.
 * @param {Move} move
 * @param {string} name
 * @returns {Move}
 */
function aboutOne(move, name) {
  const [which, ...rest] = move.fields ?? [];
  const options = which.options?.filter((option) => option.value === name);
  return { ...move, command: { ...move.command, name }, fields: [{ ...which, options }, ...rest] };
}
