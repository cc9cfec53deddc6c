// A page of notes, each line in a box beside what it became. A box is never rebuilt, so typing is never interrupted.
import { arrange, button, fill, h, update } from '../lib/dom.js';
import { readingView } from './notes-reading.js';

/** @import { NotesLine } from '../types.js' */

/**
 * @typedef {object} Row A line, with any that were run on to it.
 * @property {string} text
 * @property {number} blanks The empty lines above it.
 * @property {NotesLine[]} lines How it was last read.
 * @property {{item: HTMLElement, box: HTMLTextAreaElement, reading: HTMLElement}} [view]
 */

/** @typedef {{label: string, seq: number}} Anchor A moment of a campaign that notes can follow. */

const rowsAtOnce = 200;
const placing = /\s*@(\d{1,9})\s*$/;

export class NotesPage {
  /** @type {Row[]} */
  #rows = [];
  #shown = rowsAtOnce;
  #list = h('ol', { class: 'notes' });
  #more = button('Show more lines', () => {
    this.#shown += rowsAtOnce;
    this.draw();
  });
  element = h('div', { class: 'fields' }, this.#list, this.#more);
  onlyDoubts = false;
  /** @type {Anchor[]} */
  anchors = [];

  /**
   * @param {NotesLine[]} lines
   * @param {() => void} onEdit
   */
  constructor(lines, onEdit) {
    this.onEdit = onEdit;
    let blanks = 0;
    for (const { text, became } of lines) {
      const last = this.#rows.at(-1);
      if (last && became?.[0].kind === 'joined') last.text += `\n${text}`;
      else if (text) this.#rows.push({ text, blanks, lines: [] });
      blanks = text ? 0 : blanks + 1;
    }
  }

  get text() {
    return this.#rows.map(({ text, blanks }) => '\n'.repeat(blanks) + text).join('\n');
  }

  /** @param {NotesLine[]} lines The reading of the text as it stands. */
  read(lines) {
    let at = 0;
    for (const row of this.#rows) {
      const start = at + row.blanks;
      at = start + row.text.split('\n').length;
      row.lines = lines.slice(start, at);
    }
    this.draw();
  }

  draw() {
    const isWanted = (/** @type {Row} */ row) =>
      !this.onlyDoubts || row.lines.some((line) => line.doubts) || row.view?.box === document.activeElement;
    const wanted = this.#rows.filter(isWanted);
    const items = wanted.slice(0, this.#shown).map((row) => this.#itemOf(row));
    this.#more.hidden = items.length === wanted.length;
    arrange(this.#list, items);
  }

  /** @param {Row} row */
  #itemOf(row) {
    const { item, box, reading } = (row.view ??= this.#viewOf(row));
    box.ariaLabel = `Line ${row.lines[0]?.line ?? ''}`;
    item.classList.toggle(
      'doubted',
      row.lines.some((line) => line.doubts),
    );
    reading.inert = false;
    const facts = row.lines.map(({ text, became, doubts, already }) => [text, became, doubts, already]);
    update(reading, [facts, this.anchors.length, this.anchors.at(-1)], () =>
      row.lines.flatMap((line, i) => {
        const mend = (/** @type {string} */ mended) => this.#edit(row, row.text.split('\n').with(i, mended).join('\n'));
        return [...readingView(line, mend), this.#placePicker(line, mend)];
      }),
    );
    return item;
  }

  /** @param {Row} row */
  #viewOf(row) {
    const box = h('textarea', { rows: 1, dir: 'auto', spellcheck: 'false', autocapitalize: 'none' }, row.text);
    box.addEventListener('input', () => this.#edit(row, box.value));
    // The wrapper holds a copy of the words, which makes the box as tall as they are in every browser.
    const wrapper = h('div', { class: 'typed', 'data-text': row.text }, box);
    const reading = h('div', { class: 'read' });
    return { item: h('li', {}, wrapper, reading), box, reading };
  }

  /**
   * @param {Row} row
   * @param {string} text
   */
  #edit(row, text) {
    row.text = text;
    if (row.view) {
      const { box, reading } = row.view;
      if (box.value !== text) box.value = text;
      box.parentElement?.setAttribute('data-text', text);
      // Its mends are for words that have gone.
      reading.inert = true;
    }
    this.onEdit();
  }

  /**
   * Offers to lay a heading, and what is under it, over the campaign's past.
   * @param {NotesLine} line
   * @param {(mended: string) => void} mend
   */
  #placePicker({ text, became }, mend) {
    const seq = placing.exec(text)?.[1] ?? '';
    const isHeading = became?.some((each) => each.kind === 'session' || (each.kind === 'scene' && each.text));
    if (this.anchors.length === 0 || !(isHeading || seq)) return null;
    const isListed = !seq || this.anchors.some((anchor) => String(anchor.seq) === seq);
    const select = h('select', { 'aria-label': `Where ${text} belongs` });
    fill(
      select,
      h('option', { value: '' }, 'Goes on from the line above'),
      [...this.anchors, ...(isListed ? [] : [{ label: `After entry ${seq}`, seq }])].map((each) =>
        h('option', { value: each.seq }, each.label),
      ),
    );
    select.value = seq;
    select.addEventListener('change', () => mend(text.replace(placing, '') + (select.value && ` @${select.value}`)));
    return select;
  }
}
