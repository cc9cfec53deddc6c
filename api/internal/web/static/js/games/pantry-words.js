// A house rule's settings, for reading.
import { h } from '../lib/dom.js';
import { count, words } from '../lib/words.js';

/** @import { Field } from '../types.js' */
/** @import { Catalogue, Rule, Table } from './pantry-types.js' */

/**
 * @param {unknown} value
 * @param {Field} [field]
 * @returns {string}
 */
function valueInWords(value, field) {
  if (Array.isArray(value)) return value.map((each) => valueInWords(each, field)).join(', ') || 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return field?.options?.find((option) => option.value === value)?.label ?? String(value);
}

/**
 * @param {Field[]} fields
 * @param {Record<string, unknown>} values
 */
export function rowInWords(fields, values) {
  return fields
    .filter((field) => (values[field.name] ?? '') !== '')
    .map((field) => `${field.label}: ${valueInWords(values[field.name], field)}`)
    .join(' · ');
}

/**
 * @param {Table} table
 * @param {any} value
 * @param {Catalogue} catalogue
 * @returns {string[]}
 */
function tableLines(table, value, catalogue) {
  return Object.entries(value ?? {}).map(([key, line]) => {
    if (table.shape === 'rows') return rowInWords(table.columns ?? [], line);
    if (table.shape === 'named-lists') return `${key}: ${valueInWords(line)}`;
    if (table.shape !== 'rules') return valueInWords(line);
    const rule = catalogue.rules.find((each) => each.id === key);
    return [rule?.name ?? words(key), rowInWords(rule?.fields ?? [], line ?? {})].filter(Boolean).join(' · ');
  });
}

/**
 * A rule's settings in a line, with a fold for each table that is too long for it.
 * @param {Rule} rule
 * @param {Record<string, unknown>} settings
 * @param {Catalogue} catalogue
 */
export function settingsView({ id, fields = [], tables = [] }, settings, catalogue) {
  const folded = tables.filter(
    (table) => !['ranking', 'order'].includes(table.shape) && Object.keys(settings[table.name] ?? {}).length > 0,
  );
  const inLine = rowInWords(
    fields.filter((field) => !folded.some((table) => table.name === field.name)),
    settings,
  );
  return [
    inLine && h('p', { class: 'hint' }, inLine),
    ...folded.map((table) => {
      const lines = tableLines(table, settings[table.name], catalogue).map((line) => h('li', {}, line));
      const summary = h('summary', {}, `${table.label} (${count(lines.length, 'line')})`);
      return h('details', { 'data-key': `${id}/${table.name}` }, summary, h('ol', { class: 'read-table' }, lines));
    }),
  ];
}
