import { button, fill, h } from '../lib/dom.js';
import { count } from '../lib/words.js';
import { openDialog } from './dialog.js';
import { field } from './import-report.js';

/** @import { CastMember, ImportReport } from '../types.js' */

const unfolded = 8;
const unfoldedDoubts = 3;

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onTick
 * @param {string} [name] What it is called, where the label alone does not say.
 */
function tick(label, checked, onTick, name = label) {
  /** @type {HTMLInputElement} */
  const box = h('input', { type: 'checkbox', checked, 'data-key': name, 'aria-label': name, onchange: () => onTick(box.checked) });
  return h('label', { class: 'chip' }, box, h('span', {}, label));
}

/**
 * A fold that is filled at once, so that a redraw keeps the page's height and the focus within it.
 * @param {string} label
 * @param {string} key
 * @param {HTMLElement} contents
 */
function filledFold(label, key, contents) {
  return h('details', { 'data-key': key }, h('summary', {}, label), contents);
}

/** The owner's choices about who is who. They outlast a fresh report of the same files. */
export class CastChoices {
  /** @type {CastMember[]} */
  #cast = [];
  /** @type {ImportReport['merges']} */
  #suggested = [];
  /** @type {string[]} */
  #known = [];
  /** @type {Map<string, string>} What each name that was decided on is to be: another, its own, or '' for nobody. */
  #becomes = new Map();
  /** @type {Map<string, boolean>} Who was ticked into or out of the party. */
  #ticked = new Map();
  element = h('div', { class: 'fields cast' });

  /**
   * @param {ImportReport} report
   * @param {string[]} known The characters of the campaign that the log is added to.
   */
  show(report, known) {
    [this.#cast, this.#suggested, this.#known] = [report.cast, report.merges, known];
    for (const { name, into, sure } of report.merges) {
      if (sure && !this.#becomes.has(name)) this.#merge(name, into);
    }
    this.#draw();
  }

  /**
   * The options that make these choices.
   * @param {boolean} isNew A campaign that exists keeps its party unless the owner changed it.
   */
  query(isNew) {
    const speaker = this.#cast.flatMap(({ name, speakers }) =>
      this.#final(name) === name
        ? []
        : (speakers.length ? speakers : [name]).map((old) => `${old.replaceAll('=', '\\=')}=${this.#final(name)}`),
    );
    const party = this.#characters().filter((character) => character.inParty);
    return { speaker, party: isNew || this.#ticked.size > 0 ? party.map(({ name }) => name) : [] };
  }

  /** @param {string} name */
  #final(name) {
    return this.#becomes.get(name) ?? name;
  }

  /**
   * Makes one name another, along with all that were made it.
   * @param {string} name
   * @param {string} into
   */
  #merge(name, into) {
    const target = this.#final(into) === name ? into : this.#final(into);
    for (const member of this.#cast) {
      if (member.name === name || this.#final(member.name) === name) this.#becomes.set(member.name, target);
    }
  }

  /** The cast as it will be. */
  #characters() {
    /** @type {Map<string, {name: string, members: CastMember[], messages: number, inParty: boolean}>} */
    const characters = new Map();
    for (const member of this.#cast) {
      const name = this.#final(member.name);
      const character = characters.get(name) ?? { name, members: [], messages: 0, inParty: false };
      character.members.push(member);
      character.messages += member.messages;
      character.inParty = name !== '' && (this.#ticked.get(name) ?? (character.inParty || member.side === 'party'));
      characters.set(name, character);
    }
    return [...characters.values()];
  }

  #draw() {
    const pairs = this.#suggested.map(({ name, into }) =>
      tick(`${name} is ${into}`, this.#final(name) === this.#final(into) && this.#final(name) !== '', (checked) => {
        if (checked) this.#merge(name, into);
        else if (this.#final(into) === name) this.#becomes.set(into, into);
        else this.#becomes.set(name, name);
        this.#draw();
      }),
    );
    const shownPairs = this.#suggested.filter(({ sure }) => sure).length + unfoldedDoubts;
    const ordered = [true, false].flatMap((sure) => pairs.filter((_, i) => this.#suggested[i].sure === sure));
    const characters = this.#characters();
    // A row stays where it is when it is ticked, and so goes by what the log says.
    const isMain = characters.map(({ members }, i) => i < unfolded || members.some(({ side }) => side === 'party'));
    const [main, rest] = [true, false].map((wanted) => characters.filter((_, i) => isMain[i] === wanted));
    /** @param {typeof characters} some */
    const rows = (some) => h('ul', { class: 'plain' }, some.map(this.#row, this));
    this.element.hidden = characters.length === 0;
    fill(
      this.element,
      pairs.length > 0 && [
        h('h3', {}, 'One character, two names?'),
        h('div', { class: 'chips' }, ordered.slice(0, shownPairs)),
        pairs.length > shownPairs &&
          filledFold(count(pairs.length - shownPairs, 'more pair'), 'pairs', h('div', { class: 'chips' }, ordered.slice(shownPairs))),
      ],
      h('h3', {}, `The cast (${characters.filter(({ name }) => name).length})`),
      h('p', { class: 'hint' }, 'Tick the party, or nobody to leave it to Skald. Tap a name to merge it with another, or to rename it.'),
      rows(main),
      rest.length > 0 && filledFold(`${rest.length} more`, 'cast', rows(rest)),
    );
  }

  /** @param {{name: string, members: CastMember[], messages: number, inParty: boolean}} character */
  #row({ name, members, messages, inParty }) {
    const others = members.map((member) => member.name).filter((each) => each !== name);
    return h(
      'li',
      {},
      h(
        'div',
        {},
        button(h('bdi', {}, name || 'No character'), () => this.#edit(name, others), { class: 'link', 'data-key': `name:${name}` }),
        h('small', {}, count(messages, 'message'), others.length > 0 && `, with ${others.join(', ')}`),
      ),
      name !== '' && tick('Party', inParty, (checked) => this.#ticked.set(name, checked), `${name} is in the party`),
    );
  }

  /**
   * @param {string} name
   * @param {string[]} others The names that were made this one.
   */
  #edit(name, others) {
    const targets = [...new Set([...this.#characters().map((each) => each.name), ...this.#known])].filter((each) => each && each !== name);
    const sameAs = h(
      'select',
      {},
      h('option', { value: '' }, 'Nobody else'),
      targets.sort((a, b) => a.localeCompare(b)).map((each) => h('option', { value: each }, each)),
    );
    const renamed = h('input', { type: 'text', value: name, maxlength: 80, dir: 'auto' });
    /** @param {() => void} change */
    const finish = (change) => {
      change();
      dialog.close();
      this.#draw();
    };
    /** @param {string} into */
    const become = (into) => {
      const ticked = this.#ticked.get(name);
      if (ticked !== undefined && (ticked || !targets.includes(into))) this.#ticked.set(into, ticked);
      this.#merge(name, into);
    };
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      finish(() => become(sameAs.value || renamed.value.trim() || name));
    };
    const partings = others.map((other) => button(`Part ${other}`, () => finish(() => this.#becomes.set(other, other))));
    const form = h(
      'form',
      { class: 'move', onsubmit },
      field('Is the same as', sameAs),
      field('Or is called', renamed),
      h(
        'div',
        { class: 'send' },
        button('Not a character', () => finish(() => become('')), { class: 'quiet' }),
        h('button', { class: 'primary' }, 'Done'),
      ),
    );
    const dialog = openDialog(name || 'No character', partings.length > 0 && h('div', { class: 'row' }, partings), name !== '' && form);
  }
}
