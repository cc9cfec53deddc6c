import { fill, h, isTextBox } from '../lib/dom.js';
import { recall, remember } from '../lib/store.js';
import { doubleTap, pause } from '../lib/time.js';
import { reason } from '../lib/words.js';
import { toast } from '../views/toast.js';
import { buildCommand } from './answers.js';
import { focusEmptyFace, focusPool, lacksFaces, noFaces, steerEnter } from './faces.js';
import { askAll } from './fields.js';
import { refusalView, remedied } from './refusal.js';

/** @import { Answers } from './answers.js' */
/** @import { Asking } from './fields.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Command, Move } from '../types.js' */

/**
 * @typedef {object} FormOptions
 * @property {string} draft Where its answers are kept until they are sent.
 * @property {(command: Command, answers: Answers) => Promise<unknown>} submit
 * @property {(command: Command) => Promise<unknown>} [sendFirst] Sends what a remedy needs before the form is sent again.
 * @property {(answers: Answers) => void} [onChoice] Called at first, and after each tap.
 * @property {(command: Command) => Child} [note] Says something of the command so far, above the button.
 * @property {HTMLElement} [aside] Shown beside the button.
 * @property {Pick<Asking, 'map' | 'inspire'>} [aids]
 */

/**
 * A form whose answers survive a refusal and a reload, and which is sent once however it is tapped.
 * @param {Move} move
 * @param {FormOptions} options
 */
export function draftedForm(move, { draft, submit, sendFirst, onChoice, note, aside, aids }) {
  /** @type {Answers} */
  const answers = recall(draft, {});
  const fields = h('div', { class: 'fields' });
  const fault = h('div', { class: 'fault', role: 'alert' });
  const remark = h('div', { class: 'remark' });
  const send = h('button', { class: 'primary', 'data-key': 'send' }, move.label);
  const form = h(
    'form',
    { class: 'move', onsubmit },
    move.hint && h('p', { class: 'hint' }, move.hint),
    fields,
    fault,
    h('div', { class: 'send' }, h('div', { class: 'beside' }, aside, remark), send),
  );
  const isByEnter = steerEnter(form);

  /** @type {Asking['answer']} */
  function answer(id, value, redraw) {
    answers[id] = value;
    remember(draft, answers);
    fill(fault);
    if (!redraw) return showNote();
    const faces = () => [...form.querySelectorAll('.faces input')].map((box) => box.getAttribute('data-key')).join();
    const pool = faces();
    draw();
    if (faces() !== pool) focusPool(form);
  }

  function showNote() {
    if (note) fill(remark, note(buildCommand(move, answers).command));
  }

  function draw() {
    fill(fields, askAll({ move, answers, answer, ...aids }, move.fields ?? []));
    showNote();
    onChoice?.(answers);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (fields.inert) return;
    const { command, faults } = buildCommand(move, answers);
    if (faults.length > 0) return refuse(new Error(faults[0]), command);
    if (!move.draws || command.unseen || !lacksFaces(form, command, isByEnter())) return void attempt(command);
    focusEmptyFace(form);
    refuse(noFaces, command);
  }

  /**
   * @param {Command} command
   * @param {Command} [first]
   */
  async function attempt(command, first) {
    // What was typed while it is on its way would be lost.
    const focused = document.activeElement;
    fields.inert = true;
    send.setAttribute('aria-disabled', 'true');
    fill(fault);
    try {
      if (first) await sendFirst?.(first);
      await submit(command, structuredClone(answers));
      remember(draft, null);
      for (const id of Object.keys(answers)) delete answers[id];
      await pause(doubleTap);
      if (form.isConnected) draw();
    } catch (error) {
      remember(draft, answers);
      fields.inert = false;
      if (focused instanceof HTMLElement && form.contains(focused)) focused.focus({ preventScroll: true });
      refuse(error, command);
    } finally {
      fields.inert = false;
      send.removeAttribute('aria-disabled');
    }
  }

  /**
   * @param {unknown} error
   * @param {Command} command
   */
  function refuse(error, command) {
    if (!form.isConnected) return toast(reason(error));
    fill(
      fault,
      refusalView(error, move, (remedy) => {
        const { first, again } = remedied(command, remedy);
        return attempt(again, first);
      }),
    );
    fault.scrollIntoView({ block: 'nearest' });
  }

  draw();
  // A browser cannot point at a bad answer inside a closed fold.
  form.addEventListener('invalid', (event) => /** @type {Element} */ (event.target).closest('details')?.setAttribute('open', ''), true);
  // Nor does it scroll to a box that is only behind the button's bar.
  form.addEventListener('focusin', ({ target }) => isTextBox(target) && target.scrollIntoView({ block: 'nearest' }));
  return form;
}
