import { fill, h, isTextBox } from '../lib/dom.js';
import { recall, remember } from '../lib/store.js';
import { doubleTap, pause } from '../lib/time.js';
import { reason } from '../lib/words.js';
import { toast } from '../views/toast.js';
import { buildCommand } from './answers.js';
import { askAll } from './fields.js';

/** @import { Answers } from './answers.js' */
/** @import { Asking } from './fields.js' */
/** @import { Command, Move } from '../types.js' */

// Longer than a GM's roll waits for its witness.
const slowAnswer = 2500;

/**
 * @typedef {object} FormOptions
 * @property {string} draft Where its answers are kept until they are accepted.
 * @property {(command: Command, answers: Answers) => Promise<unknown>} submit
 * @property {(answers: Answers) => void} [onChoice] Called at first, and after each tap.
 * @property {HTMLElement} [aside] Shown beside the button.
 * @property {string} [ifSlow] What to say while the answer is slow to come.
 * @property {Pick<Asking, 'map' | 'inspire'>} [aids]
 */

/**
 * A form whose answers survive a refusal and a reload, and which is sent once however it is tapped.
 * @param {Move} move
 * @param {FormOptions} options
 */
export function draftedForm(move, { draft, submit, onChoice, aside, ifSlow, aids }) {
  /** @type {Answers} */
  const answers = recall(draft, {});
  const fields = h('div', { class: 'fields' });
  const fault = h('p', { class: 'fault', role: 'alert' });
  const delay = h('p', { class: 'banner', role: 'status', hidden: true }, ifSlow);
  const send = h('button', { class: 'primary', 'data-key': 'send' }, move.label);

  /** @type {Asking['answer']} */
  function answer(id, value, redraw) {
    answers[id] = value;
    remember(draft, answers);
    fault.textContent = '';
    if (redraw) draw();
  }

  function draw() {
    fill(fields, askAll({ move, answers, answer, ...aids }, move.fields ?? []));
    onChoice?.(answers);
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (send.hasAttribute('aria-disabled')) return;
    send.setAttribute('aria-disabled', 'true');
    const slow = setTimeout(() => {
      delay.hidden = !ifSlow;
      delay.scrollIntoView({ block: 'nearest' });
    }, slowAnswer);
    try {
      const { command, faults } = buildCommand(move, answers);
      if (faults.length > 0) throw new Error(faults[0]);
      await submit(command, answers).finally(() => clearTimeout(slow));
      remember(draft, null);
      for (const id of Object.keys(answers)) delete answers[id];
      await pause(doubleTap);
      if (send.isConnected) draw();
    } catch (error) {
      if (fault.isConnected) fault.textContent = reason(error);
      else toast(reason(error));
      fault.scrollIntoView({ block: 'nearest' });
    } finally {
      clearTimeout(slow);
      delay.hidden = true;
      send.removeAttribute('aria-disabled');
    }
  }

  draw();
  const form = h(
    'form',
    { class: 'move', onsubmit },
    move.hint && h('p', { class: 'hint' }, move.hint),
    fields,
    fault,
    delay,
    h('div', { class: 'send' }, aside ?? h('span'), send),
  );
  // A browser cannot point at a bad answer inside a closed fold.
  form.addEventListener('invalid', (event) => /** @type {Element} */ (event.target).closest('details')?.setAttribute('open', ''), true);
  // Nor does it scroll to a box that is only behind the button's bar.
  form.addEventListener('focusin', ({ target }) => isTextBox(target) && target.scrollIntoView({ block: 'nearest' }));
  return form;
}
