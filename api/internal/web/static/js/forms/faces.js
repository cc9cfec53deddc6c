// The boxes for real dice, and the focus that moves through them.
import { h } from '../lib/dom.js';
import { dieName } from '../lib/words.js';
import { diceAsked, typedFaces } from './answers.js';
import { refuseLetters } from './numbers.js';

/** @import { Asking } from './fields.js' */
/** @import { Command, Field } from '../types.js' */

/**
 * One box for each die, or one for any number of faces.
 * @param {Asking} form
 * @param {Field} field
 * @param {string} id
 */
export function faceBoxes(form, field, id) {
  const dice = diceAsked(form.answers, form.move, field);
  const typed = typedFaces(form.answers, id, field, dice);
  const shared = { name: field.name, autocomplete: 'off', 'data-face': field.more ? 'folded' : 'asked' };
  /** @type {(key: string, box: HTMLInputElement) => void} */
  const keep = (key, box) => form.answer(id, { ...form.answers[id], [key]: box.value });
  if (dice.length === 0) {
    const box = h('input', {
      ...shared,
      type: 'text',
      value: typed[0],
      placeholder: 'Each face, such as 4 6',
      'aria-label': field.label,
      'data-key': id,
    });
    box.addEventListener('input', () => keep('all', box));
    return box;
  }
  const boxes = dice.map(({ sides, key }, i) => {
    const range = { min: sides < 0 ? -1 : 1, max: Math.abs(sides), inputmode: sides > 0 && 'numeric' };
    const box = h('input', { ...shared, ...range, type: 'number', value: typed[i], 'data-key': `${id}:${key}` });
    refuseLetters(box);
    box.addEventListener('input', () => {
      keep(key, box);
      // A 1 on a d12 may be the start of 11.
      if (box.value && box.validity.valid && (sides < 0 || Number(box.value) * 10 > sides)) focusEmptyFace(box.form, box);
    });
    return h('label', {}, dieName(sides), box);
  });
  return h('div', { class: 'faces' }, boxes);
}

/**
 * @param {Element | null} form
 * @returns {HTMLInputElement[]}
 */
function facesInView(form) {
  return [...(form?.querySelectorAll('input') ?? [])].filter((box) => box.dataset.face && !box.closest('details:not([open])'));
}

/**
 * Moves on to the next die that has no face, and reports whether there was one.
 * @param {Element | null} form
 * @param {Element | null} [after]
 */
export function focusEmptyFace(form, after) {
  const boxes = facesInView(form);
  const at = boxes.findIndex((box) => box === after);
  const next = [...boxes.slice(at + 1), ...boxes.slice(0, Math.max(at, 0))].find((box) => !box.value);
  next?.focus();
  return Boolean(next);
}

/**
 * Puts the focus where a scribe with real dice types next: in the first empty box of a pool that is asked for.
 * @param {Element | null} form
 */
export function focusPool(form) {
  facesInView(form)
    .find((box) => !box.value && box.type === 'number' && box.dataset.face === 'asked')
    ?.focus();
}

/**
 * Reports whether a form that shows boxes for real dice is about to have Skald roll instead. Enter never does that,
 * and at a table that uses real dice the form's button does not either.
 * @param {HTMLFormElement} form
 * @param {Command} command
 * @param {boolean} byEnter
 */
export function lacksFaces(form, command, byEnter) {
  const boxes = facesInView(form).filter((box) => byEnter || box.dataset.face === 'asked');
  return boxes.length > 0 && boxes.every((box) => !box.value) && command.result === undefined;
}

/** What a form says then. */
export const noFaces = { message: 'Type in the faces of the real dice.', remedies: [{ label: 'Let Skald roll', command: {} }] };

/**
 * Has Enter move on through the faces before it sends a form. The function returned tells whether Enter is what is sending it.
 * @param {HTMLFormElement} form
 */
export function steerEnter(form) {
  let isDown = false;
  form.addEventListener('keydown', (event) => {
    const box = event.target;
    if (event.key !== 'Enter' || event.isComposing || !(box instanceof HTMLInputElement)) return;
    const isBare = [...form.querySelectorAll('input')].some((each) => each.name === 'result' && each.value);
    if (!isBare && (box.value || !box.dataset.face) && focusEmptyFace(form, box)) return event.preventDefault();
    isDown = true;
    setTimeout(() => (isDown = false), 100);
  });
  return () => isDown;
}
