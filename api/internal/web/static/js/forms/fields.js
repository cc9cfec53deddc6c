import { button, h } from '../lib/dom.js';
import { dieShape } from '../views/dice.js';
import { mapPicker } from '../views/map.js';
import { answerTo, chosen, fieldId, optionKey, optionScope } from './answers.js';
import { faceBoxes } from './faces.js';
import { refuseLetters } from './numbers.js';

/** @import { Answers } from './answers.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Field, Move, WorldMap } from '../types.js' */

/**
 * @typedef {object} Asking The form that fields belong to.
 * @property {Move} move
 * @property {Answers} answers
 * @property {(id: string, value: unknown, redraw?: boolean) => void} answer
 * @property {(table: string) => Promise<string>} [inspire]
 * @property {WorldMap} [map]
 * @property {boolean} [compact] Labels go inside the boxes, and choices into menus.
 */

const mostChips = 9;
let serial = 0;

/**
 * @param {Asking} form
 * @param {Field[]} fields
 * @param {string} [scope]
 * @returns {Child}
 */
export function askAll(form, fields, scope = '') {
  /** @param {Field} field */
  const ask = (field) => askOne(form, field, fieldId(scope, field));
  const folded = fields.filter((field) => field.more);
  const touched = folded.some((field) => {
    const answer = form.answers[fieldId(scope, field)];
    return typeof answer === 'object' ? Object.values(answer ?? {}).some(Boolean) : answer;
  });
  const summary = form.compact ? 'More' : foldName(folded);
  return [
    fields.filter((field) => !field.more).map(ask),
    folded.length > 0 &&
      h(
        'details',
        { class: 'more', 'data-key': `${scope}more`, open: touched },
        h('summary', { 'data-key': `${scope}summary`, onclick: showFold }, summary),
        h('div', { class: 'fields' }, folded.map(ask)),
      ),
  ];
}

/** @param {Event} event */
function showFold({ target }) {
  requestAnimationFrame(() => /** @type {Element} */ (target).parentElement?.scrollIntoView({ block: 'nearest' }));
}

/** @param {Field[]} folded */
function foldName(folded) {
  const labels = folded.map((field) => field.label).join(' · ');
  if (folded.length === 1 || labels.length <= 40) return labels;
  return folded.some((field) => field.kind === 'faces') ? 'Real dice, and more' : 'More';
}

/**
 * @param {Asking} form
 * @param {Field} field
 * @param {string} id
 * @returns {HTMLElement}
 */
function askOne(form, field, id) {
  switch (field.kind) {
    case 'choice':
    case 'choices':
      return askChoice(form, field, id);
    case 'flag':
      return h('div', { class: 'field flag' }, askFlag(form, field, id), !form.compact && hint(field));
    case 'faces':
      return group(field, faceBoxes(form, field, id));
    case 'point':
      return group(
        field,
        mapPicker(form.map, answerTo(form.answers, id, field), (point) => form.answer(id, point)),
      );
    default:
      return askText(form, field, id);
  }
}

/** @param {Field} field */
function hint(field) {
  return field.hint ? h('p', { class: 'hint' }, field.hint) : null;
}

/**
 * @param {Field} field
 * @param {...Child} children
 */
function group(field, ...children) {
  return h('fieldset', { class: 'field' }, h('legend', {}, field.label), hint(field), ...children);
}

/**
 * @param {Asking} form
 * @param {Field} field
 * @param {string} id
 */
function askText(form, field, id) {
  const name = `field-${++serial}`;
  const isLong = field.kind === 'text' || field.kind === 'lines';
  // An example goes in the box. A sentence of advice would be cut off there.
  const isExample = field.kind !== 'number' && !field.hint?.endsWith('.');
  const suggestions = field.options?.length
    ? h(
        'datalist',
        { id: `${name}-list` },
        field.options.map((option) => h('option', { value: option.value })),
      )
    : null;
  const attributes = {
    id: name,
    name: field.name,
    'data-key': id,
    required: field.required,
    placeholder: (isExample && field.hint) || (form.compact && field.label),
    autocomplete: 'off',
    dir: field.kind !== 'number' && field.kind !== 'date' && 'auto',
  };
  const box = isLong
    ? h('textarea', { ...attributes, rows: form.compact ? 1 : 2, enterkeyhint: form.compact && 'send' })
    : h('input', { ...attributes, type: ['number', 'date'].includes(field.kind) ? field.kind : 'text', list: suggestions?.id });
  box.value = answerTo(form.answers, id, field);
  box.addEventListener('input', () => form.answer(id, box.value));
  if (field.kind === 'number') refuseLetters(box);
  const { inspire } = form;
  const table = field.inspiration;
  const idea =
    inspire &&
    table &&
    button('Idea', async () => form.answer(id, await inspire(table), true), {
      class: 'quiet',
      'data-key': `${id}:idea`,
      'aria-label': `Idea for ${field.label}`,
    });
  const label = h(
    'label',
    { for: name, class: form.compact && 'unseen' },
    field.label,
    !field.required && !field.more && h('small', {}, ' optional'),
  );
  return h(
    'div',
    { class: `field ${field.kind}` },
    label,
    !isExample && field.kind !== 'number' && hint(field),
    h('div', { class: 'box' }, box, idea, field.kind === 'number' && hint(field)),
    suggestions,
  );
}

/**
 * @param {HTMLInputElement} input
 * @param {string} label
 * @param {number[]} [dice]
 */
function chip(input, label, dice = []) {
  return h(
    'label',
    { class: 'chip' },
    input,
    h(
      'span',
      {},
      label,
      dice.map((sides) => dieShape(sides)),
    ),
  );
}

/**
 * @param {Asking} form
 * @param {Field} field
 * @param {string} id
 */
function askFlag(form, field, id) {
  const input = h('input', { type: 'checkbox', name: field.name, 'data-key': id, checked: Boolean(answerTo(form.answers, id, field)) });
  input.addEventListener('change', () => form.answer(id, input.checked, true));
  return chip(input, field.label, field.dice);
}

/**
 * @param {Asking} form
 * @param {Field} field
 * @param {string} id
 */
function askChoice(form, field, id) {
  const picked = chosen(form.answers, id, field);
  const followUps = picked
    .filter((option) => option.fields?.length)
    .map((option) =>
      h(
        'div',
        { class: 'fields follow-up' },
        field.kind === 'choices' && h('p', { class: 'kicker' }, option.label),
        askAll(form, option.fields ?? [], optionScope(id, option)),
      ),
    );
  const advice = picked.map((option) => option.hint && h('p', { class: 'hint advice' }, option.hint));
  const keys = picked.map((option) => optionKey(option.value));
  const asMenu = field.kind === 'choice' && (form.compact || (field.options?.length ?? 0) > mostChips);
  return asMenu
    ? h('div', { class: 'field choice' }, menu(form, field, id, keys[0]), advice, followUps)
    : group(field, chips(form, field, id, keys), advice, followUps);
}

/**
 * @param {Asking} form
 * @param {Field} field
 * @param {string} id
 * @param {string} [picked]
 */
function menu(form, field, id, picked) {
  const select = h(
    'select',
    { id: `field-${++serial}`, name: field.name, 'data-key': id, required: field.required },
    (!field.required || !picked) &&
      h('option', { value: '' }, form.compact ? field.hint || field.label : field.required ? 'Choose…' : 'None'),
    field.options?.map(({ value, label }) => h('option', { value: optionKey(value), selected: optionKey(value) === picked }, label)),
  );
  select.addEventListener('change', () => form.answer(id, select.value ? [select.value] : [], true));
  return [h('label', { for: select.id, class: form.compact && 'unseen' }, field.label), !form.compact && hint(field), select];
}

/**
 * @param {Asking} form
 * @param {Field} field
 * @param {string} id
 * @param {string[]} picked
 */
function chips(form, field, id, picked) {
  const isSingle = field.kind === 'choice';
  const options = (field.options ?? []).map((option) => {
    const key = optionKey(option.value);
    const input = h('input', {
      type: isSingle ? 'radio' : 'checkbox',
      name: id,
      'data-key': `${id}=${key}`,
      checked: picked.includes(key),
    });
    const others = isSingle ? [] : picked.filter((other) => other !== key);
    input.addEventListener('change', () => form.answer(id, input.checked ? [...others, key] : others, true));
    // A second tap takes back an answer that is not needed.
    if (isSingle && !field.required && picked.includes(key)) input.addEventListener('click', () => form.answer(id, [], true));
    return chip(input, option.label, option.dice);
  });
  return h('div', { class: 'chips' }, options);
}
