// Turns what was typed and tapped into a command. It knows the kinds of field, and no game.

/** @import { Command, Field, Move, Option } from '../types.js' */

/** @typedef {Record<string, any>} Answers What has been touched, by field id. The rest have their defaults. */

/**
 * @param {string} scope The id of the option that asks the field, or "".
 * @param {Field} field
 */
export function fieldId(scope, field) {
  const part = field.kind === 'key' ? field.value : field.key;
  return scope + (field.name || field.label) + (part === undefined ? '' : `[${part}]`);
}

/** @param {unknown} value */
export function optionKey(value) {
  return JSON.stringify(value);
}

/**
 * @param {string} id
 * @param {Option} option
 */
export function optionScope(id, option) {
  return `${id}=${optionKey(option.value)}/`;
}

/**
 * @param {Answers} answers
 * @param {string} id
 * @param {Field} field
 */
export function answerTo(answers, id, field) {
  if (id in answers) return answers[id];
  const given = field.default;
  switch (field.kind) {
    case 'choice':
      return given === undefined ? [] : [optionKey(given)];
    case 'choices':
      return (given ?? []).map(optionKey);
    case 'flag':
    case 'point':
      return given;
    case 'lines':
      return (given ?? []).join('\n');
    default:
      return String(given ?? '');
  }
}

/**
 * The options that are chosen and still on offer.
 * @param {Answers} answers
 * @param {string} id
 * @param {Field} field
 * @returns {Option[]}
 */
export function chosen(answers, id, field) {
  if (field.kind !== 'choice' && field.kind !== 'choices') return [];
  const options = field.options ?? [];
  if (field.required && options.length === 1) return options;
  const keys = answerTo(answers, id, field);
  const picked = options.filter((option) => Array.isArray(keys) && keys.includes(optionKey(option.value)));
  const mustPick = picked.length === 0 && field.required && field.kind === 'choice' && id in answers;
  return mustPick ? chosen({}, id, field) : picked;
}

/** @typedef {{sides: number, key: string}} PoolDie Its key says where it came from, so that its face stays with it as the pool changes. */

/**
 * @param {number[] | undefined} sizes
 * @param {string} source
 * @returns {PoolDie[]}
 */
function pool(sizes, source) {
  return (sizes ?? []).map((sides, i) => ({ sides, key: `${source}${i}d${sides}` }));
}

/**
 * The dice that the answers put in the pool.
 * @param {Answers} answers
 * @param {Field[]} fields
 * @param {string} [scope]
 * @returns {PoolDie[]}
 */
export function diceChosen(answers, fields, scope = '') {
  return fields.flatMap((field) => {
    const id = fieldId(scope, field);
    if (field.kind === 'flag') return answerTo(answers, id, field) ? pool(field.dice, id) : [];
    return chosen(answers, id, field).flatMap((option) => [
      ...pool(option.dice, optionScope(id, option)),
      ...diceChosen(answers, option.fields ?? [], optionScope(id, option)),
    ]);
  });
}

/**
 * The dice that a faces field asks for. With none, any number of faces may be typed.
 * @param {Answers} answers
 * @param {Move} move
 * @param {Field} field
 */
export function diceAsked(answers, move, field) {
  return field.dice ? pool(field.dice, '') : diceChosen(answers, move.fields ?? []);
}

/**
 * What each box of a faces field holds.
 * @param {Answers} answers
 * @param {string} id
 * @param {Field} field
 * @param {PoolDie[]} dice
 * @returns {string[]}
 */
export function typedFaces(answers, id, field, dice) {
  const [typed, given] = [answers[id] ?? {}, field.default ?? []];
  return dice.length ? dice.map(({ key }, i) => String(typed[key] ?? given[i] ?? '')) : [typed.all ?? given.join(' ')];
}

/**
 * The answers as a person would know them again: the labels of what was picked, and the words that were typed.
 * @param {Answers} answers
 * @param {Field[]} fields
 * @param {string} [scope]
 * @param {{picked: string[], typed: string[]}} [found]
 */
export function answersInWords(answers, fields, scope = '', found = { picked: [], typed: [] }) {
  for (const field of fields) {
    const id = fieldId(scope, field);
    const answer = answerTo(answers, id, field);
    for (const option of chosen(answers, id, field)) {
      found.picked.push(option.label);
      answersInWords(answers, option.fields ?? [], optionScope(id, option), found);
    }
    if (field.kind === 'number' && answer !== '') found.picked.push(`${field.label} ${answer}`);
    else if (field.kind === 'faces') found.picked.push(...Object.values(answers[id] ?? {}).filter(Boolean));
    else if (typeof answer === 'string' && answer.trim()) found[field.options ? 'picked' : 'typed'].push(answer.trim());
  }
  return found;
}

/**
 * @param {Move} move
 * @param {Answers} answers
 * @returns {{command: Command, faults: string[]}} The command so far, and what keeps it from being sent.
 */
export function buildCommand(move, answers) {
  const command = { ...structuredClone(move.command), ...(move.during && { during: move.during }) };
  /** @type {string[]} */
  const faults = [];

  /**
   * @param {Record<string, any>} target
   * @param {Field[]} fields
   * @param {string} scope
   */
  function answerAll(target, fields, scope) {
    for (const field of fields) {
      const id = fieldId(scope, field);
      const value = valueOf(target, field, id);
      const path = [...field.name.split('.'), ...(field.key ? [field.key] : [])];
      if (value === undefined) {
        if (field.required) faults.push(`“${field.label}” needs an answer.`);
      } else if (field.kind === 'point') {
        Object.assign(target, value);
      } else if (field.kind === 'key') {
        if (!put(target, [...path, value], field.value)) faults.push(`“${value}” is there twice.`);
      } else if (field.name) {
        put(target, path, value);
      }
    }
  }

  /**
   * @param {Record<string, any>} target
   * @param {Field} field
   * @param {string} id
   */
  function valueOf(target, field, id) {
    const answer = answerTo(answers, id, field);
    switch (field.kind) {
      case 'choice':
      case 'choices': {
        const values = chosen(answers, id, field).map((option) => {
          const value = structuredClone(option.value);
          answerAll(value && typeof value === 'object' ? value : target, option.fields ?? [], optionScope(id, option));
          return value;
        });
        // A list that starts full and is emptied must say so.
        return field.kind === 'choice' ? values[0] : values.length || (field.default?.length && !field.required) ? values : undefined;
      }
      case 'flag':
        return answer ? true : field.default || field.required ? false : undefined;
      case 'point':
        return answer;
      case 'faces': {
        const dice = diceAsked(answers, move, field);
        return facesIn(typedFaces(answers, id, field, dice), dice.length, faults);
      }
      case 'number':
        return answer === '' ? undefined : Number(answer);
      case 'lines':
        return answer.trim() || (field.default?.length && !field.required)
          ? answer.split('\n').filter((/** @type {string} */ line) => line.trim())
          : undefined;
      default:
        return String(answer).trim() || undefined;
    }
  }

  answerAll(command, move.fields ?? [], '');
  return { command, faults };
}

/**
 * @param {string[]} boxes
 * @param {number} wanted 0 for any number.
 * @param {string[]} faults
 */
function facesIn(boxes, wanted, faults) {
  const faces = boxes
    .join(' ')
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  if (faces.length === 0) return undefined;
  if (!faces.every(Number.isInteger)) faults.push('Give each face as a whole number.');
  else if (wanted && faces.length !== wanted) faults.push(`Give all ${wanted} faces.`);
  return faces;
}

/**
 * Sets a value deep in an object, and reports whether its place was free. A key may be any text, "__proto__" too.
 * @param {Record<string, any>} target
 * @param {string[]} path
 * @param {unknown} value
 * @returns {boolean}
 */
function put(target, [key, ...rest], value) {
  const taken = Object.hasOwn(target, key);
  if (!taken || rest.length === 0) {
    Object.defineProperty(target, key, { value: rest.length ? {} : value, enumerable: true, writable: true, configurable: true });
  }
  return rest.length ? put(target[key], rest, value) : !taken;
}
