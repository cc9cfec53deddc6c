import { checkLooseBoxes } from '../forms/numbers.js';
import { h } from '../lib/dom.js';
import { recall, remember } from '../lib/store.js';
import { openDialog } from '../views/dialog.js';
import { plainFields, tableEditors } from './pantry-tables.js';

/** @import { Move } from '../types.js' */
/** @import { Catalogue, Rule } from './pantry-types.js' */

/**
 * @typedef {object} SettingsDialog
 * @property {Rule} rule
 * @property {Record<string, unknown>} settings Those to start from.
 * @property {Catalogue} catalogue
 * @property {string} draft Where changes to the tables are kept until they are accepted.
 * @property {Move} move It gains the rule, as the one to adopt, and fields for the plain settings.
 * @property {(move: Move, done: () => void) => HTMLElement} form
 */

/**
 * Asks for a rule's settings: its tables, and under them a form for the rest.
 * @param {SettingsDialog} asked
 */
export function openSettings({ rule, settings, catalogue, draft, move, form }) {
  const from = JSON.stringify(settings);
  const kept = recall(draft, { from, settings });
  // The editors write into the move's own command, which the form reads when it is sent.
  const edited = structuredClone(kept.from === from ? kept.settings : settings);
  const fields = plainFields(rule).map((field) => ({
    ...field,
    name: `adopt.${rule.id}.${field.name}`,
    default: settings[field.name] === '' ? undefined : settings[field.name],
    // An emptied box would not be sent, and its old value would stay.
    required: field.kind !== 'flag' && field.kind !== 'choices' && settings[field.name] !== '',
  }));
  const command = { ...move.command, adopt: { [rule.id]: edited } };
  const dialog = openDialog(
    move.label,
    h('p', { class: 'hint' }, move.hint),
    tableEditors(rule.tables ?? [], edited, catalogue, () => remember(draft, { from, settings: edited })),
    form({ ...move, hint: undefined, command, fields: [...fields, ...(move.fields ?? [])] }, () => {
      remember(draft, null);
      dialog.close();
    }),
  );
  checkLooseBoxes(dialog);
}

/** @param {Rule} rule */
export function hasSettings(rule) {
  return Object.keys(rule.settings).length > 0;
}
