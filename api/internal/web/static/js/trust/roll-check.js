import { backOff, inSight } from '../lib/time.js';
import { count } from '../lib/words.js';
import { rollSentence } from '../views/roll-sentence.js';
import { badRoll } from './alarms.js';
import { agrees, gradeOf, isInDoubt, standingRemarks, wasOwed } from './verdict.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Signed } from './checked.js' */
/** @import { Claim } from './verdict.js' */
/** @import { Die } from '../types.js' */

/**
 * @typedef {object} ShownRoll A roll as a page may show it.
 * @property {string} id
 * @property {string} grade A grade, or "unchecked", "faulty" or "invented".
 * @property {string} text
 * @property {any} data
 * @property {string[]} [names] Whose roll it is.
 * @property {boolean} corrected
 * @property {boolean} retracted
 * @property {Die[]} [typed] Its dice before they were corrected.
 * @property {boolean} [belied] Set if the answer said otherwise.
 * @property {Claim} [doubted] The answer, while it cannot be checked.
 */

/** Holds one view's rolls against the signed journal. */
export class RollCheck {
  #isRetrying = false;

  /**
   * @param {Campaign} campaign
   * @param {{rolls: () => (ShownRoll | undefined)[], readAgain: () => unknown}} view What it shows, and how it asks for that afresh.
   */
  constructor(campaign, view) {
    this.campaign = campaign;
    this.view = view;
  }

  /**
   * Makes one request at most, and none for rolls that the feed has brought.
   * @param {Claim[]} claims
   * @returns {Promise<ShownRoll[]>}
   */
  async check(claims) {
    if (claims.length === 0) return [];
    const { checked, alarms } = this.campaign;
    const { era } = checked;
    await checked.awaitFeed(Math.max(...claims.flatMap((claim) => [claim, ...claim.remarks].map(({ seq }) => seq ?? 0))));
    const proved = await checked.prove(claims.filter((claim) => isInDoubt(claim, checked.at(claim.seq))).map((claim) => claim.seq));
    // An answer from before a restore was no lie.
    const settled = era === checked.era ? proved : [];
    const raised = new Set(alarms.all.map((alarm) => alarm.id));
    const rolls = claims.map((claim) => this.#judge(claim, settled.includes(claim.seq), raised));
    this.#warn(claims.filter((_, i) => rolls[i].belied));
    if (rolls.some((roll) => roll.doubted)) void this.#retry();
    return rolls;
  }

  /**
   * @param {Claim} claim
   * @param {boolean} isSettled Whether the server has just given all that it has at that seq.
   * @param {Set<string>} raised The ids of the alarms so far.
   * @returns {ShownRoll}
   */
  #judge(claim, isSettled, raised) {
    const signed = this.campaign.checked.at(claim.seq);
    const isDoubted = isInDoubt(claim, signed);
    if (isDoubted && !isSettled) return { ...claim, ...marksOf(claim.remarks), grade: 'unchecked', doubted: claim };
    if (!signed?.event?.data?.grade) return invented(claim.id);
    const { id, seq, type, data: stored } = signed.event;
    const belied = isDoubted || !agrees(claim, signed);
    // The feed's watch knows more than one event can show, such as the commitment.
    const wasWithheld = this.campaign.keeper.pledges?.sealed?.includes(seq) && wasOwed(signed.event, this.campaign.seat);
    const grade = raised.has(`draw/${id}`) || wasWithheld ? 'faulty' : gradeOf(this.campaign.info.origin, stored, claim.grade);
    if (grade === 'faulty') {
      const text = wasWithheld
        ? 'The host sealed it from this page as it fell, and so kept it from being checked.'
        : 'Its faces do not follow from a secret and nonces that it shows.';
      this.campaign.alarms.raise(badRoll(signed.event, text));
    }
    const { remarks, correction } = standingRemarks(signed);
    const data = { ...stored, for: latestPurpose(signed) };
    // It takes the rules to say what corrected dice come to, and the page has none.
    if (correction || signed.isRecounted) data.outcome = claim.data.outcome;
    if (correction) Object.assign(data, { steps: claim.data.steps, dice: correction.dice, total: correction.total ?? stored.total });
    const names = id === claim.id ? claim.names : [];
    const text = correction && correction.total === undefined ? claim.text : rollSentence(type, data, names);
    return { id, grade, text, data, names, belied, ...marksOf(remarks), typed: correction && stored.dice };
  }

  /** @param {Claim[]} belied */
  #warn(belied) {
    if (belied.length === 0) return;
    const seq = Math.max(...belied.map((claim) => Number(claim.seq)));
    const others = belied.length > 1 ? ` and ${count(belied.length - 1, 'other')}` : '';
    this.campaign.alarms.raise({
      id: `answer/${seq}`,
      seq,
      title: 'The server misreported a roll',
      text: `What it said of event ${seq}${others} is not what it signed. This page shows what was signed.`,
    });
  }

  /** Asks for the missing proofs until the view shows no roll in doubt. The view then reads its answers again, since they may be stale. */
  async #retry() {
    if (this.#isRetrying) return;
    this.#isRetrying = true;
    const { checked } = this.campaign;
    for (let failures = 2; ; failures++) {
      await backOff(failures);
      await inSight();
      const claims = this.view.rolls().flatMap((roll) => roll?.doubted ?? []);
      if (claims.length === 0) break;
      const proved = await checked.prove(claims.map((claim) => claim.seq));
      if (proved.length > 0 || claims.some((claim) => !isInDoubt(claim, checked.at(claim.seq)))) await this.view.readAgain();
    }
    this.#isRetrying = false;
  }
}

/**
 * Stands in for a roll that the signed journal does not have.
 * @param {string} id
 * @returns {ShownRoll}
 */
export function invented(id) {
  const text = 'The server told of a roll here, but has signed no such roll.';
  return { id, grade: 'invented', text, data: { dice: [] }, corrected: false, retracted: false, belied: true };
}

/** @param {{type: string}[]} remarks */
function marksOf(remarks) {
  const types = remarks.map(({ type }) => type);
  return { corrected: types.includes('roll.corrected'), retracted: types.includes('command.retracted') };
}

/** @param {Signed} signed */
function latestPurpose({ event, remarks }) {
  return remarks.filter(({ type, data }) => type === 'text.amended' && data.field === 'for').at(-1)?.data.text ?? event?.data.for;
}
