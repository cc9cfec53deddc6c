import { button, fill, h, isTextBox, update } from '../lib/dom.js';
import { recall, remember } from '../lib/store.js';
import { buildCommand, fieldId } from './answers.js';
import { askAll } from './fields.js';
import { diceOf } from './move-form.js';

/** @import { Answers } from './answers.js' */
/** @import { Campaign } from '../campaign.js' */
/** @import { Move } from '../types.js' */

/** The moves that are always to hand, under the journal. */
export const composerTypes = ['narrate', 'say', 'roll'];

/** The box under the journal. Each kind of entry keeps its own draft, but narration can turn into speech. */
export class Composer {
  /** @type {Move[]} */
  #moves = [];
  #modes = h('div', { class: 'modes', role: 'group', 'aria-label': 'Kind of entry' });
  #main = h('div', { class: 'main' });
  #extras = h('div', { class: 'extras' });
  #fault = h('p', { class: 'fault', role: 'alert' });
  #send = h('button', { class: 'primary' });

  /**
   * @param {Campaign} campaign
   * @param {HTMLElement} home
   */
  constructor(campaign, home) {
    this.campaign = campaign;
    this.home = home;
    this.draft = campaign.storeName('composer');
    this.mode = recall(campaign.storeName('composer-mode'), 'narrate');
    /** @type {Record<string, Answers>} */
    this.drafts = recall(this.draft, {});
    const form = h(
      'form',
      { onsubmit: (event) => this.#submit(event) },
      this.#fault,
      this.#modes,
      h('div', { class: 'writing' }, this.#main, this.#send),
      this.#extras,
    );
    form.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing || !(event.target instanceof HTMLTextAreaElement)) return;
      event.preventDefault();
      form.requestSubmit();
    });
    home.append(form);
    campaign.addEventListener('returned', () => this.#takeBack());
    this.#takeBack();
  }

  /** @param {Move[]} moves */
  show(moves) {
    const offered = moves.filter((move) => composerTypes.includes(move.command.type));
    this.home.hidden = offered.length === 0;
    if (JSON.stringify(offered) === JSON.stringify(this.#moves)) return;
    this.#moves = offered;
    this.#draw();
  }

  get #move() {
    return this.#moves.find((move) => move.command.type === this.mode) ?? this.#moves[0];
  }

  get answers() {
    return (this.drafts[this.#move?.command.type ?? this.mode] ??= {});
  }

  #draw() {
    const move = this.#move;
    if (!move) return;
    const [first, ...rest] = move.fields ?? [];
    /** @type {(id: string, value: unknown, redraw?: boolean) => void} */
    const answer = (id, value) => {
      this.answers[id] = value;
      remember(this.draft, this.drafts);
      this.#fault.textContent = '';
    };
    const form = { move, answers: this.answers, answer, compact: true };
    fill(
      this.#modes,
      this.#moves.map((each) =>
        button(each.label, () => this.#switchTo(each), { 'aria-pressed': String(each === move), 'data-key': each.label }),
      ),
    );
    // A box that is rebuilt under a phone's keyboard loses the word being composed.
    update(this.#main, first, () => askAll(form, [first]));
    const [box, words] = [this.#main.querySelector('textarea, input'), this.answers[fieldId('', first)] ?? ''];
    if (isTextBox(box) && box.value !== words) box.value = words;
    fill(this.#extras, askAll(form, rest));
    this.#send.textContent = move.draws ? 'Roll' : 'Send';
  }

  /** @param {Move} move */
  #switchTo(move) {
    const from = this.answers;
    this.mode = move.command.type;
    if (!move.draws && !this.answers.text && from.text) {
      // Words that were meant to be secret stay so.
      Object.assign(this.answers, { text: from.text, secret: from.secret || this.answers.secret, ooc: from.ooc });
      Object.assign(from, { text: '', ooc: false });
    }
    this.#keepWithMode();
    this.#draw();
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const move = this.#move;
    const { command, faults } = buildCommand(move, this.answers);
    this.#fault.textContent = faults[0] ?? '';
    if (faults.length) return;
    // The words now live in the outbox, and come back if they are refused.
    const typed = Object.fromEntries(
      ['text', 'for', 'faces', 'result', 'ooc'].filter((id) => id in command).map((id) => [id, this.answers[id]]),
    );
    const label = String(command.text ?? command.dice);
    this.campaign.send({ command, label, typed, dice: diceOf(this.campaign, move, command, this.answers) }).catch(() => {});
    for (const id of Object.keys(typed)) delete this.answers[id];
    remember(this.draft, this.drafts);
    this.#draw();
  }

  #keepWithMode() {
    remember(this.draft, this.drafts);
    remember(this.campaign.storeName('composer-mode'), this.mode);
  }

  #takeBack() {
    for (const { letter, why } of this.campaign.takeReturned().reverse()) {
      const { command, typed = {} } = letter;
      const draft = (this.drafts[command.type] ??= {});
      const text = [typed.text, draft.text].filter(Boolean).join('\n');
      Object.assign(draft, typed, { text, secret: command.secret || draft.secret });
      this.mode = command.type;
      this.#keepWithMode();
      this.#fault.textContent = why;
    }
    this.#draw();
  }
}
