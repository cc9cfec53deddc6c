// Opens a form on a command that was made from it earlier.
import { buildCommand } from './answers.js';

/** @import { Command, Field, Move } from '../types.js' */

/**
 * The move with the command's values for its defaults, or nothing if its form cannot say all that the command does.
 * @param {Move} move
 * @param {Command} command
 * @returns {Move | undefined}
 */
export function refilled(move, command) {
  const filled = { ...move, fields: move.fields?.map((field) => refill(field, command)) };
  const { command: rebuilt } = buildCommand(filled, {});
  return Object.entries(command).every(([name, value]) => canonical(value) === canonical(rebuilt[name])) ? filled : undefined;
}

/**
 * @param {Field} field
 * @param {Command} command
 * @returns {Field}
 */
function refill(field, command) {
  const held = [...field.name.split('.'), ...(field.key ? [field.key] : [])].reduce(
    (within, key) => within?.[key],
    /** @type {any} */ (command),
  );
  const value = field.kind === 'key' ? Object.keys(held ?? {}).find((key) => held[key] === field.value) : held;
  const options = field.options?.map((option) => ({ ...option, fields: option.fields?.map((inner) => refill(inner, command)) }));
  return { ...field, options, default: value ?? field.default, given: value !== undefined };
}

/** @param {unknown} value */
function canonical(value) {
  return JSON.stringify(value, (_, part) => (part?.constructor === Object ? Object.entries(part).sort() : part));
}
