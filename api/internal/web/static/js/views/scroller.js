import { byId } from '../lib/dom.js';

const slack = 60;
const longestMove = 30;
const mostTalk = 2;

/** Keeps the table's journal at its end, unless the reader has scrolled back. */
export class Scroller {
  /** Whether the reader is at the end, or within the form there. */
  isFollowing = true;
  #pane = byId('scroller');
  #action = byId('action');
  #newest = byId('newest');

  constructor() {
    this.#pane.addEventListener('scroll', () => {
      if (this.#pane.clientHeight > 0) this.isFollowing = this.#pane.scrollTop > this.#end() - slack;
      if (this.isFollowing) this.#newest.hidden = true;
    });
    this.#newest.addEventListener('click', () => this.#toEnd());
    // A phone's keyboard, a banner or a change of tab resizes the pane.
    new ResizeObserver(() => {
      if (this.#form()?.contains(document.activeElement)) document.activeElement?.scrollIntoView({ block: 'nearest' });
      else if (this.isFollowing) this.#toEnd();
    }).observe(this.#pane);
  }

  #form() {
    return this.#pane.querySelector('form');
  }

  /** The bottom, or the top of the conflict and its form if they are taller than the pane. What has just happened stays in view. */
  #end() {
    const top = this.#result() ?? this.#pane.querySelector('.unsent') ?? this.#action;
    return Math.min(this.#pane.scrollHeight - this.#pane.clientHeight, /** @type {HTMLElement} */ (top).offsetTop);
  }

  /** The first roll or consequence of the last move, which a line or two of talk does not push away. */
  #result() {
    const latest = [...this.#pane.querySelectorAll(`.entry:nth-last-child(-n + ${longestMove})`)];
    const last = latest.slice(-mostTalk - 1).findLast((entry) => !entry.matches('.narration, .speech'));
    return latest.find(
      (entry) => entry.matches('.roll, .consequence') && entry.getAttribute('data-first') === last?.getAttribute('data-first'),
    );
  }

  #toEnd() {
    this.#pane.scrollTop = this.#end();
  }

  /**
   * Changes the pane's contents. A form that is being filled in stays where it is on the screen.
   * @param {() => void} change
   * @param {boolean} hasNews
   */
  around(change, hasNews) {
    const form = this.#form();
    const top = form?.getBoundingClientRect().top ?? 0;
    const isInUse = form && (form.contains(document.activeElement) || this.#pane.scrollTop > this.#end());
    change();
    if (isInUse && form.isConnected) this.#pane.scrollTop += form.getBoundingClientRect().top - top;
    else if (this.isFollowing) this.#toEnd();
    else if (hasNews) this.#newest.hidden = false;
  }
}
