import { focusPool } from '../forms/faces.js';
import { draftName, moveButton, moveForm } from '../forms/move-form.js';
import { h, update } from '../lib/dom.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Move } from '../types.js' */

/** What the table is waiting for. A lone move, or a roll, is laid out ready to answer. */
export class YourMove {
  /** @type {Move[]} */
  #moves = [];
  #isHurried = false;
  /** @type {(() => HTMLElement) | undefined} */
  #invitation;
  /** Whether this page has just sent something, and so its owner expects the next form. */
  #isExpected = false;
  #heading = h('h2');
  #form = h('div');
  #buttons = h('div', { class: 'moves row' });
  #section = h('section', { class: 'your-move', 'aria-label': 'Your move', hidden: true }, this.#heading, this.#form, this.#buttons);

  /**
   * @param {Campaign} campaign
   * @param {HTMLElement} home
   */
  constructor(campaign, home) {
    this.campaign = campaign;
    campaign.addEventListener('sent', () => (this.#isExpected = true));
    home.append(this.#section);
  }

  /**
   * @param {Move[]} moves
   * @param {boolean} isHurried Whether the GM's lone move is laid out too.
   * @param {() => HTMLElement} [invitation]
   */
  show(moves, isHurried, invitation) {
    [this.#moves, this.#isHurried, this.#invitation] = [moves, isHurried, invitation];
    this.draw();
  }

  draw() {
    const { campaign } = this;
    // Offline, a scribe goes on to the next hero.
    const moves = this.#moves.filter((move) => !move.odds || !this.#isWaiting(move));
    const laidOut = moves.length > 0 && this.#isLaidOut(moves[0]) ? moves[0] : undefined;
    const rest = moves.filter((move) => move !== laidOut);
    const hint = moves.length === 1 && moves[0].hint;
    const before = this.#form.firstChild;
    this.#section.hidden = moves.length === 0;
    const heading = moves.length > 0 && (laidOut && !laidOut.odds ? laidOut.label : 'Your move');
    update(this.#heading, heading, () => heading);
    // The form is drawn apart from the buttons, so that it outlasts a change in them.
    update(this.#form, laidOut ?? hint, () => (laidOut ? moveForm(campaign, laidOut) : hint && h('p', { class: 'hint' }, hint)));
    update(
      this.#buttons,
      [rest, Boolean(this.#invitation)],
      () => rest.length > 0 && [this.#invitation?.(), rest.map((move) => moveButton(campaign, move))].flat(),
    );
    const offered = moves.map((move) => move.label).join();
    if (this.#section.dataset.offered !== offered) Object.assign(this.#section.dataset, { offered, since: performance.now() });
    if (this.#form.firstChild === before) return;
    if (this.#isExpected && laidOut) setTimeout(() => isIdle() && focusPool(this.#form));
    this.#isExpected = false;
  }

  /** @param {Move} move */
  #isWaiting(move) {
    const { campaign } = this;
    const draft = draftName(campaign, move);
    return campaign.outbox.letters.some(({ late, form }) => late && form && draftName(campaign, form.move) === draft);
  }

  /**
   * A move that must be confirmed never is, or it would stand where the last form's button was. Nor is one that waits to be sent.
   * @param {Move} move
   */
  #isLaidOut(move) {
    const isLone = this.#moves.filter(isOfPlay).length === 1 && isOfPlay(move);
    const isDice = move.odds || (isLone && asksFaces(move.fields ?? []));
    return (
      Boolean(move.fields?.length) &&
      !move.confirm &&
      !this.#isWaiting(move) &&
      (isDice || (isLone && (!this.campaign.isGM || this.#isHurried)))
    );
  }
}

/** Reports whether the focus can be moved without taking it from something that is being typed. */
function isIdle() {
  const focused = document.activeElement;
  return !document.querySelector('dialog[open]') && !focused?.matches('input, textarea, select');
}

/**
 * @param {import('../types.js').Field[]} fields
 * @returns {boolean}
 */
function asksFaces(fields) {
  return fields.some(
    (field) => (field.kind === 'faces' && field.required) || field.options?.some((option) => asksFaces(option.fields ?? [])),
  );
}

/**
 * A dispute can wait beside the move that play waits for.
 * @param {Move} move
 */
function isOfPlay(move) {
  return move.command.type !== 'dispute.rule';
}
