// Editors for the settings of a house rule that hold many values. Each changes its value in place, and then calls `changed`.
import { refuseLetters } from '../forms/numbers.js';
import { button, fill, h } from '../lib/dom.js';
import { count } from '../lib/words.js';
import { rowInWords } from './pantry-words.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Field } from '../types.js' */
/** @import { Catalogue, Table } from './pantry-types.js' */

/** @typedef {{table: Table, value: any, changed: () => void, redraw: () => void, catalogue: Catalogue}} Editing */

/** @type {Record<string, (editing: Editing) => Child>} */
const editors = {
  lines: ({ table, value, changed }) => linesBox(`${table.label}, one to a line`, value, changed),
  ranking: orderEditor,
  order: orderEditor,
  rows: rowsEditor,
  lists: listsEditor,
  'named-lists': namedListsEditor,
  rules: rulesEditor,
};

/**
 * A fold for each of a rule's tables.
 * @param {Table[]} tables
 * @param {Record<string, any>} settings
 * @param {Catalogue} catalogue
 * @param {() => void} onChange
 */
export function tableEditors(tables, settings, catalogue, onChange) {
  return tables.map((table) => {
    const value = settings[table.name];
    const [size, body] = [h('small'), h('div', { class: 'fields' })];
    const showSize = () => (size.textContent = ` ${count(Object.keys(value).length, 'line')}`);
    const changed = () => {
      showSize();
      onChange();
    };
    const draw = () =>
      fill(body, h('p', { class: 'hint' }, table.hint), editors[table.shape]({ table, value, changed, redraw, catalogue }));
    function redraw() {
      changed();
      draw();
    }
    showSize();
    draw();
    return h('details', { class: 'setting-table', open: tables.length === 1 }, h('summary', {}, table.label, size), body);
  });
}

/**
 * @param {string} label
 * @param {string[]} lines
 * @param {() => void} changed
 */
function linesBox(label, lines, changed) {
  const box = h('textarea', { 'aria-label': label, placeholder: 'One to a line', rows: Math.max(lines.length, 2) }, lines.join('\n'));
  box.addEventListener('input', () => {
    const typed = box.value.split('\n').map((line) => line.trim());
    lines.splice(0, lines.length, ...typed.filter(Boolean));
    changed();
  });
  return box;
}

/**
 * Buttons that move one of a list's items, and perhaps take it out.
 * @param {unknown[]} items
 * @param {number} index
 * @param {string} name
 * @param {() => void} redraw
 * @param {boolean} [mayRemove]
 */
function handles(items, index, name, redraw, mayRemove = true) {
  /** @type {(sign: string, label: string, to?: number) => HTMLElement} */
  const handle = (sign, label, to) =>
    button(
      sign,
      () => {
        const taken = items.splice(index, 1);
        if (to !== undefined) items.splice(to, 0, ...taken);
        redraw();
      },
      { 'aria-label': label, 'data-key': label, disabled: to === -1 || to === items.length },
    );
  return h(
    'span',
    { class: 'handles' },
    handle('↑', `Move ${name} up`, index - 1),
    handle('↓', `Move ${name} down`, index + 1),
    mayRemove && handle('×', `Remove ${name}`),
  );
}

/**
 * @param {string} label
 * @param {() => unknown} add
 * @param {() => void} redraw
 */
function adder(label, add, redraw) {
  const onclick = () => {
    add();
    redraw();
  };
  return button(label, onclick, { 'data-key': label });
}

/** @param {Editing} editing */
function orderEditor({ table, value, redraw }) {
  const left = (table.options ?? []).filter((option) => !value.includes(option.value));
  return [
    h(
      'ol',
      { class: 'table-lines' },
      /** @type {string[]} */ (value).map((name, i) =>
        h('li', {}, h('span', {}, `${i + 1}. ${name}`), handles(value, i, name, redraw, table.shape === 'order')),
      ),
    ),
    left.length > 0 &&
      h(
        'div',
        { class: 'row' },
        left.map((option) => adder(`Add ${option.label}`, () => value.push(option.value), redraw)),
      ),
  ];
}

/**
 * Asks for one value of an object, which loses the value if the box is emptied.
 * @param {Field} field
 * @param {Record<string, unknown>} object
 * @param {() => void} changed
 */
function cell(field, object, changed) {
  const now = object[field.name] ?? field.default ?? '';
  /** @param {unknown} value */
  const set = (value) => {
    if (value === '') delete object[field.name];
    else object[field.name] = value;
    changed();
  };
  if (field.kind === 'flag') return tick(field.label, Boolean(now), set);
  const options = (field.options ?? []).map(({ value, label }) => {
    const selected = [now].flat().includes(value);
    return h('option', { value: String(value), selected }, label);
  });
  if (field.kind === 'choices') {
    const menu = h(
      'select',
      { multiple: true, onchange: () => set(options.filter((each) => each.selected).map((each) => each.value)) },
      options,
    );
    return h('label', {}, field.label, menu);
  }
  const isNumber = field.kind === 'number';
  const box =
    field.kind === 'choice'
      ? h('select', {}, !field.default && h('option', { value: '' }, field.required ? 'Choose…' : 'any'), options)
      : h('input', { type: isNumber ? 'number' : 'text', value: String(now), autocomplete: 'off' });
  if (isNumber) refuseLetters(/** @type {HTMLInputElement} */ (box));
  box.addEventListener('input', () => {
    // A redrawn box forgets that it was refused, so what is left of "2d6" is not kept.
    const typed = box.validity.customError ? '' : box.value.trim();
    set(isNumber && typed !== '' ? Number(typed) : typed);
  });
  return h('label', { class: field.kind }, field.label, box);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 */
function tick(label, checked, set) {
  /** @type {HTMLInputElement} */
  const box = h('input', { type: 'checkbox', checked, 'data-key': label, onchange: () => set(box.checked) });
  return h('label', { class: 'chip' }, box, h('span', {}, label));
}

/** @param {Editing} editing */
function rowsEditor({ table, value, changed, redraw }) {
  const columns = table.columns ?? [];
  const rows = /** @type {Record<string, unknown>[]} */ (value).map((row, i) => {
    const summary = h('summary', {}, rowInWords(columns, row) || 'A new line');
    const onChange = () => {
      summary.textContent = rowInWords(columns, row) || 'A new line';
      changed();
    };
    const cells = columns.map((column) => cell(column, row, onChange));
    const details = h('details', { open: Object.keys(row).length === 0 }, summary, h('div', { class: 'cells' }, cells));
    return h('li', {}, details, handles(value, i, `line ${i + 1}`, redraw));
  });
  return [h('ol', { class: 'table-lines' }, rows), adder('Add a line', () => value.push({}), redraw)];
}

/** @param {Editing} editing */
function listsEditor({ value, changed, redraw }) {
  const lists = /** @type {string[][]} */ (value).map((lines, i) =>
    h('li', {}, linesBox(`List ${i + 1}`, lines, changed), handles(value, i, `list ${i + 1}`, redraw)),
  );
  return [h('ol', { class: 'table-lines' }, lists), adder('Add a list', () => value.push([]), redraw)];
}

/** @param {Editing} editing */
function namedListsEditor({ table, value, changed, redraw }) {
  const name = h('input', { type: 'text', 'aria-label': `A new name among the ${table.label.toLowerCase()}`, placeholder: 'A new name' });
  const add = () => {
    const typed = name.value.trim();
    // A name may be any text, "__proto__" too.
    if (typed && !Object.hasOwn(value, typed)) Object.defineProperty(value, typed, { value: [], enumerable: true, configurable: true });
  };
  const lists = Object.entries(/** @type {Record<string, string[]>} */ (value)).map(([key, lines]) => {
    const remove = adder('×', () => delete value[key], redraw);
    remove.ariaLabel = `Remove ${key}`;
    return h(
      'li',
      {},
      h('div', {}, h('b', {}, key), linesBox(`The list for ${key}`, lines, changed)),
      h('span', { class: 'handles' }, remove),
    );
  });
  return [h('ol', { class: 'table-lines' }, lists), h('div', { class: 'box' }, name, adder('Add', add, redraw))];
}

/** @param {Editing} editing */
function rulesEditor({ table, value, changed, redraw, catalogue }) {
  const held = catalogue.rules
    .filter((rule) => Object.hasOwn(value, rule.id))
    .map((rule) => {
      const settings = (value[rule.id] = { ...structuredClone(rule.settings), ...value[rule.id] });
      const remove = adder('×', () => delete value[rule.id], redraw);
      remove.ariaLabel = `Remove ${rule.name}`;
      const cells = plainFields(rule).map((field) => cell(field, settings, changed));
      const tables = tableEditors(rule.tables ?? [], settings, catalogue, changed);
      const details = h('details', { 'data-key': rule.id }, h('summary', {}, rule.name), h('div', { class: 'cells' }, cells), tables);
      return h('li', {}, details, h('span', { class: 'handles' }, remove));
    });
  const others = (table.options ?? []).filter((option) => !Object.hasOwn(value, option.value));
  const menu = h(
    'select',
    { 'aria-label': `Add a rule to ${table.label}` },
    h('option', { value: '' }, 'Add a rule…'),
    others.map((option) => h('option', { value: option.value }, option.label)),
  );
  menu.addEventListener('change', () => {
    value[menu.value] = {};
    redraw();
  });
  return [h('ol', { class: 'table-lines' }, held), menu];
}

/**
 * The fields of a rule that no table stands in for.
 * @param {Catalogue['rules'][number]} rule
 */
export function plainFields({ fields = [], tables = [] }) {
  return fields.filter((field) => !tables.some((table) => table.name === field.name));
}
