// What each kind of answer claims of its rolls.

/** @import { RollCheck, ShownRoll } from './roll-check.js' */
/** @import { Claim } from './verdict.js' */
/** @import { Entry, LedgerRoll } from '../types.js' */

/** @typedef {Entry & {characters?: string[], roll?: ShownRoll}} CheckedEntry */
/** @typedef {LedgerRoll & {seat: string, characters: string[], total?: number, outcome?: object}} RollAnswer A row of the ledger, or an explanation. */

/**
 * Gives each roll among the entries as the signed journal has it.
 * @param {RollCheck} check
 * @param {CheckedEntry[]} answered
 * @param {(entries: CheckedEntry[]) => CheckedEntry[]} [order]
 * @returns {Promise<CheckedEntry[]>}
 */
export async function checkEntries(check, answered, order = inOrder) {
  const entries = order(answered);
  const rolls = await check.check(entries.filter((entry) => entry.grade).map(claimOfEntry));
  return entries.map((entry) => {
    const roll = entry.grade ? rolls.shift() : undefined;
    return roll ? { ...entry, id: roll.id, text: roll.text, roll } : { ...entry, roll: undefined };
  });
}

/**
 * Sorts by seq and drops repeats, or an old roll could be passed off as the newest.
 * @template {{seq: number}} T
 * @param {T[]} items
 */
export function inOrder(items) {
  return [...new Map(items.map((item) => [item.seq, item])).values()].sort((a, b) => a.seq - b.seq);
}

/**
 * Is inOrder, but keeps late entries at their places. No roll is late, whatever the host says of it.
 * @param {CheckedEntry[]} entries
 */
export function inReadingOrder(entries) {
  /** @param {Entry} entry */
  const place = ({ seq, after }) => (after ? after + 0.5 : seq);
  const once = new Map(entries.map((entry) => [entry.seq, entry.grade ? { ...entry, after: undefined } : entry]));
  return [...once.values()].sort((a, b) => place(a) - place(b));
}

/**
 * @param {CheckedEntry} entry
 * @returns {Claim}
 */
function claimOfEntry({ seq, id, grade = '', text, data, characters, speaker, by, notes = [], retracted }) {
  const remarks = notes.filter(({ type }) => type === 'roll.corrected' || type === 'text.amended');
  if (retracted) remarks.push({ ...retracted, type: 'command.retracted' });
  return { seq, id, grade, text, data, remarks, names: characters ?? [speaker ?? by ?? 'the host'] };
}

/**
 * @param {RollAnswer} roll
 * @returns {Claim}
 */
export function claimOfRoll({ seq, id, grade, text, dice, total, outcome, characters, seat, corrected, retracted }) {
  const remarks = [...(corrected ? [{ type: 'roll.corrected' }] : []), ...(retracted ? [{ type: 'command.retracted' }] : [])];
  return { seq, id, grade, text, data: { dice, total, outcome }, remarks, names: characters.length > 0 ? characters : [seat] };
}
