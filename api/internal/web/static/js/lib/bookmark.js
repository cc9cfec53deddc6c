import { placeAmong, returnTo } from './place.js';

/** @import { Place } from './place.js' */

/** The reader's place in the story. It is kept in the browser's history, so that Back and a reload find it. */
export class Bookmark {
  /** How many paragraphs the reader has asked for, or 0 for the first helping. */
  unfolded = 0;
  /** @type {{place?: Place} | undefined} Where to go once the book is drawn. */
  #awaited;
  #timer = 0;
  #paragraphs = { scroller: document.documentElement, rows: document.getElementsByClassName('paragraph'), keyedBy: 'id' };

  constructor() {
    // The browser would try before the story has come.
    history.scrollRestoration = 'manual';
    this.open();
    addEventListener('click', (event) => event.target instanceof Element && event.target.closest('a') && this.save(), true);
    // Safari allows a hundred changes of history in ten seconds.
    addEventListener('scroll', () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.save(), 150);
    });
  }

  /** Takes up the place that the present step of history holds, or else the start. */
  open() {
    this.unfolded = history.state?.unfolded ?? 0;
    this.#awaited = { place: history.state?.place };
  }

  #place() {
    return scrollY > 0 ? placeAmong(this.#paragraphs) : undefined;
  }

  save() {
    if (!this.#awaited) history.replaceState({ unfolded: this.unfolded, place: this.#place() }, '');
  }

  /** @param {() => void} draw */
  around(draw) {
    const { place } = this.#awaited ?? { place: this.#place() };
    draw();
    if (this.#awaited) scrollTo(0, 0);
    returnTo(this.#paragraphs, place);
    this.#awaited = undefined;
  }
}
