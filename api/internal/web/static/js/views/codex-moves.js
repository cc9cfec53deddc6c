// What a seat can write in the codex.

/** @import { Subject } from '../codex-types.js' */
/** @import { Field, Move } from '../types.js' */

const kinds = [
  { value: 'person', label: 'A person' },
  { value: 'place', label: 'A place' },
  { value: 'thing', label: 'A thing' },
];

/** @type {(secret: boolean | undefined) => Field} */
const secrecy = (secret) => ({ name: 'secret', label: 'Secret', kind: 'flag', default: secret || undefined });

/** @type {(kind?: string) => Field} */
const kindField = (kind) => ({ name: 'kind', label: 'It is', kind: 'choice', options: kinds, default: kind });

/** @type {Field} */
const about = { name: 'about', label: 'In a few words', kind: 'text' };

/** @type {Move} */
export const addNameMove = {
  label: 'Add a name',
  group: 'Codex',
  hint: 'Its mentions are found for you, past ones too. Typing [[Name]] in the journal does the same.',
  command: { type: 'codex.add' },
  fields: [{ name: 'name', label: 'Name', kind: 'line', required: true }, kindField(), about, secrecy(false)],
};

/**
 * What is written of a secret entry starts secret, since it would give the name away.
 * @param {Subject & {fixed?: boolean}} subject
 * @param {boolean} isGM
 * @returns {Move[]}
 */
export function movesOn({ id, name, kind, secret, fixed }, isGM) {
  /** @type {(label: string, type: string, fields: Field[]) => Move} */
  const move = (label, type, fields) => ({
    label,
    group: 'Codex',
    command: { type, name: fixed ? id : name, ...(type === 'codex.add' && { new: true }) },
    fields,
  });
  return [
    move('Write a note', 'codex.note', [{ name: 'text', label: 'Note', kind: 'text', required: true }, secrecy(secret || isGM)]),
    move('Describe', 'codex.add', [...(fixed ? [] : [kindField(kind)]), about, secrecy(secret)]),
    move('Add another name', 'codex.add', [{ name: 'alias', label: 'Also called', kind: 'line', required: true }, secrecy(secret)]),
  ];
}

/**
 * Makes a suggested name an entry, or another name for one.
 * @param {string} alias
 * @param {Subject[]} subjects
 * @returns {Move}
 */
export function aliasMove(alias, subjects) {
  const options = subjects.filter((each) => !each.secret).map(({ name }) => ({ value: name, label: name }));
  return {
    label: 'It is another name for…',
    group: 'Codex',
    command: { type: 'codex.add', alias },
    fields: [{ name: 'name', label: `${alias} is`, kind: 'choice', required: true, options }],
  };
}
