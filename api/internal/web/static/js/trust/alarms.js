import { recall, remember } from '../lib/store.js';

/**
 * @typedef {object} Alarm Something that this page saw go wrong.
 * @property {string} id Its kind, a slash, and what tells it from others of that kind.
 * @property {string} title
 * @property {string} text Empty once it has been shortened to save room.
 * @property {boolean} [mild] Set if bad Wi-Fi or a restored backup could explain it.
 * @property {number} [seq] The event concerned.
 * @property {string} [roll] The id of a roll to dispute.
 * @property {string[]} [details] More to read, for whoever asks.
 * @property {{name: string, label: string, text: string}[]} [evidence] Files to download.
 * @property {boolean} [read]
 * @property {number} [dropped] How many later ones like it are no longer stored.
 */

/**
 * @typedef {object} Fold Alarms of one kind, shown as one.
 * @property {string} kind
 * @property {Alarm[]} alarms The serious first, and otherwise oldest first.
 * @property {number} count With those that are no longer stored.
 */

// Of each kind, so many of the first and of the latest stay whole. Those between keep only their moment.
const wholeAtEachEnd = 25;
const mostOfAKind = 300;

/** @param {Alarm} alarm */
const kindOf = (alarm) => alarm.id.split('/')[0];

/** A campaign's alarms. They stay in this browser, with their evidence, after they are read. */
export class Alarms {
  /**
   * @param {string} campaign
   * @param {() => void} onChange
   */
  constructor(campaign, onChange) {
    this.name = `alarms/${campaign}`;
    this.onChange = onChange;
  }

  /** @returns {Alarm[]} */
  get all() {
    return recall(this.name, []);
  }

  /** @param {Alarm} alarm */
  raise(alarm) {
    const all = this.all;
    if (all.some((raised) => raised.id === alarm.id)) return;
    // Mild ones are bounded apart, so that a flood of them cannot push a serious one out.
    /** @param {Alarm} other */
    const isAlike = (other) => kindOf(other) === kindOf(alarm) && !other.mild === !alarm.mild;
    this.#keep([...all.filter((other) => !isAlike(other)), ...bounded([...all.filter(isAlike), alarm])]);
  }

  /** @param {string} kind */
  markRead(kind) {
    this.#keep(this.all.map((alarm) => (kindOf(alarm) === kind ? { ...alarm, read: true } : alarm)));
  }

  /**
   * Removes the alarms of a kind, and returns them.
   * @param {string} kind
   */
  withdraw(kind) {
    const withdrawn = this.all.filter((alarm) => kindOf(alarm) === kind);
    if (withdrawn.length > 0) this.#keep(this.all.filter((alarm) => kindOf(alarm) !== kind));
    return withdrawn;
  }

  /** @param {Alarm[]} alarms */
  #keep(alarms) {
    remember(this.name, alarms);
    this.onChange();
  }
}

/**
 * @param {Alarm[]} alike Oldest first.
 * @returns {Alarm[]}
 */
function bounded(alike) {
  const dropped = alike.splice(wholeAtEachEnd, Math.max(0, alike.length - mostOfAKind)).length;
  if (dropped > 0) alike[0] = { ...alike[0], dropped: (alike[0].dropped ?? 0) + dropped };
  return alike.map((alarm, i) =>
    i < wholeAtEachEnd || i >= alike.length - wholeAtEachEnd ? alarm : { ...alarm, text: '', details: undefined, evidence: undefined },
  );
}

/**
 * Folds alarms by kind. Folds that hold a serious one come first.
 * @param {Alarm[]} alarms
 * @returns {Fold[]}
 */
export function foldsOf(alarms) {
  const ordered = [...alarms.filter((alarm) => !alarm.mild), ...alarms.filter((alarm) => alarm.mild)];
  return [...new Set(ordered.map(kindOf))].map((kind) => {
    const alike = ordered.filter((alarm) => kindOf(alarm) === kind);
    return { kind, alarms: alike, count: alike.reduce((sum, alarm) => sum + 1 + (alarm.dropped ?? 0), 0) };
  });
}

/**
 * @param {{id: string, seq: number}} roll
 * @param {string} text
 * @returns {Alarm}
 */
export function badRoll({ id, seq }, text) {
  return { id: `draw/${id}`, seq, title: 'A roll does not check out', text };
}
