// What a page may show of one roll, given the server's answer and what the signed journal has.
import { drawnDice, facesHold } from './draw.js';

/** @import { Signed } from './checked.js' */
/** @import { Die, Draw, JournalEvent, Seat } from '../types.js' */

/**
 * @typedef {object} Claim What an answer says of a roll.
 * @property {number} seq
 * @property {string} id
 * @property {string} grade
 * @property {string} text
 * @property {string[]} names Whose roll it is.
 * @property {any} data As much of the event's data as the answer has.
 * @property {{type: string, seq?: number}[]} remarks The later events that it tells of, by seq if it gives one.
 */

/** Strongest first. */
const grades = ['witnessed', 'host', 'entered', 'imported'];

/** @param {string[]} some */
function weakest(...some) {
  return grades[Math.max(...some.map((grade) => grades.indexOf(grade)))] ?? 'imported';
}

/**
 * Reports whether the signed journal is yet to show that this roll, and each remark on it, is there at all.
 * @param {Claim} claim
 * @param {Signed | undefined} signed
 */
export function isInDoubt(claim, signed) {
  if (!signed?.event?.data?.grade || signed.event.id !== claim.id) return true;
  const isSigned = (/** @type {Claim['remarks'][0]} */ { type, seq }) =>
    signed.remarks.some((remark) => remark.type === type && remark.seq === (seq ?? remark.seq));
  // The answer may rest on a correction that this page has yet to hear of: a later one of this roll, or one of an earlier roll.
  const mayHaveChanged =
    correctionsOf(signed).length > 0 ? !agrees(claim, signed) : hasItsDice(claim, signed) && !hasItsOutcome(claim, signed);
  return mayHaveChanged || !claim.remarks.every(isSigned);
}

/**
 * Reports whether the answer has the roll's own figures, and claims no stronger grade. Typed dice may be as typed, or as corrected.
 * @param {Claim} claim
 * @param {Signed} signed
 */
export function agrees(claim, signed) {
  return hasItsDice(claim, signed) && hasItsOutcome(claim, signed);
}

/**
 * @param {Claim} claim
 * @param {Signed} signed
 */
function hasItsOutcome({ data }, signed) {
  const isLeftToTheAnswer = signed.isRecounted || correctionsOf(signed).length > 0;
  return isLeftToTheAnswer || data.outcome === undefined || holds(data.outcome, signed.event?.data.outcome);
}

/**
 * @param {Claim} claim
 * @param {Signed} signed
 */
function hasItsDice({ grade, data }, signed) {
  const stored = signed.event?.data;
  const versions = [stored, ...correctionsOf(signed)];
  const isCorrected = versions.length > 1;
  /** @param {Die[] | null} dice */
  const spell = (dice) =>
    JSON.stringify((dice ?? []).map((die) => [die.sides, die.face, isCorrected || [die.card, !die.dropped, !die.rerolled]]));
  return (
    grades.indexOf(grade) >= grades.indexOf(stored.grade) &&
    versions.some((version) => spell(version.dice) === spell(data.dice)) &&
    (data.total === undefined || versions.some((version) => holds(data.total, version.total))) &&
    (isCorrected || ['results', 'steps'].every((part) => data[part] === undefined || holds(data[part], stored[part])))
  );
}

/**
 * Reports whether an answer has all that was stored. A later Skald may answer with more fields, or leave out an empty one.
 * @param {any} answered
 * @param {any} stored
 * @returns {boolean}
 */
function holds(answered, stored) {
  if (!stored || typeof stored !== 'object') return (answered || 0) === (stored || 0);
  return Object.keys(stored).every((key) => holds(answered?.[key], stored[key]));
}

/**
 * The data of a roll's corrections, oldest first. Only typed dice have any. An answer may be older than the withdrawal of one.
 * @param {Signed} signed
 */
function correctionsOf({ event, remarks }) {
  return event?.data.grade === 'entered' ? remarks.filter(({ type }) => type === 'roll.corrected').map(({ data }) => data) : [];
}

/**
 * The remarks on a roll that stand, and the data of the last correction among them.
 * @param {Signed} signed
 */
export function standingRemarks(signed) {
  const remarks = signed.remarks.filter(({ withdrawn }) => !withdrawn);
  return { remarks, correction: correctionsOf({ ...signed, remarks }).at(-1) };
}

/**
 * The grade that a stored roll has earned, or the answer's if that is weaker. It is "faulty" if the draw gives other faces.
 * @param {string} origin
 * @param {{grade: string, dice: Die[] | null, draw?: Draw}} stored
 * @param {string} answered
 */
export function gradeOf(origin, { grade, dice, draw }, answered) {
  const fell = dice ?? [];
  if (![grade, ...fell.map((die) => die.grade)].every((each) => grades.includes(each))) return 'faulty';
  if (draw ? !facesHold(origin, draw, fell) : drawnDice(fell).length > 0) return 'faulty';
  return weakest(grade, answered, isSteerable(draw) ? 'host' : grade, ...fell.map((die) => die.grade));
}

/**
 * Unless a player's nonce says what it saw, the host may have chosen another seat's after seeing it.
 * @param {Draw | undefined} draw
 */
function isSteerable(draw) {
  if (!draw?.witness) return true;
  return !('saw' in draw) && draw.witness === draw.seat && draw.nonces.some((nonce) => nonce.seat !== draw.seat);
}

/**
 * Reports whether a roll that the feed gave sealed was this seat's to see and check.
 * @param {JournalEvent} event
 * @param {Seat} seat
 */
export function wasOwed({ audience = [], data: { draw } }, { id, role }) {
  return (
    audience.length === 0 || draw?.chain === 'open' || [...audience, draw?.seat, draw?.witness].some((each) => each === id || each === role)
  );
}
