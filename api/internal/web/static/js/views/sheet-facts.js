// A sheet as a list of facts, so that two moments can be compared whatever the game.
import { capital, signed, words } from '../lib/words.js';

/** @import { CreatureSheet, Sheet } from '../types.js' */

/**
 * @typedef {object} Fact
 * @property {string} key
 * @property {'dice' | 'figures' | 'scores' | 'Injuries' | 'Bonuses' | 'Conditions' | 'Skills' | 'Spells' | 'Gear' | 'Notes'} part
 * @property {string} label
 * @property {string | number} [value]
 * @property {number} [die]
 */

/** @typedef {Fact | false | undefined | 0 | ''} MaybeFact */

/**
 * @param {string} label
 * @param {string | number} value
 * @returns {Fact}
 */
function figure(label, value) {
  return { key: `figure/${label}`, part: 'figures', label, value };
}

/**
 * @param {string} label
 * @param {number} die
 * @returns {Fact}
 */
function namedDie(label, die) {
  return { key: `die/${label}`, part: 'dice', label, die };
}

/**
 * @param {Fact['part']} part
 * @param {string} key
 * @param {string} label
 * @param {string | number} [value]
 * @returns {Fact}
 */
function item(part, key, label, value) {
  return { key: `${part}/${key}`, part, label, value };
}

/** @param {Sheet} sheet */
export function factsOf(sheet) {
  /** @param {Record<string, number> | undefined} dice */
  const largestFirst = (dice) => Object.entries(dice ?? {}).sort((a, b) => b[1] - a[1]);
  /** @type {MaybeFact[]} */
  const facts = [
    ...largestFirst(sheet.attributes).map(([name, die]) => namedDie(capital(name), die)),
    sheet.die && namedDie('Die', sheet.die),
    ...largestFirst(sheet.abilities).map(([name, die]) => namedDie(name, die)),
    sheet.trait && namedDie(sheet.d20_used ? `${sheet.trait} (used)` : sheet.trait, 20),
    sheet.tokens !== undefined && figure('Re-roll tokens', sheet.tokens),
    (sheet.count ?? 0) > 1 && figure('Standing', `${sheet.standing} of ${sheet.count}`),
    ...Object.entries(sheet.counters ?? {}).map(([name, value]) => figure(name, value)),
    ...(sheet.injuries ?? []).map((injury) => item('Injuries', injury.id, injury.text)),
    ...(sheet.bonuses ?? []).map((bonus) => item('Bonuses', bonus.id, bonus.for, signed(bonus.amount))),
    ...(sheet.pantry ? creatureFacts(sheet.pantry) : []),
    ...(sheet.notes ?? []).map((note) => item('Notes', note.id, note.text)),
  ];
  return facts.filter((fact) => typeof fact === 'object');
}

/**
 * @param {CreatureSheet} creature
 * @returns {MaybeFact[]}
 */
function creatureFacts(creature) {
  const order = ['strength', 'dexterity', 'constitution', 'intelligence', 'wisdom', 'charisma', 'luck'];
  const scores = Object.entries(creature.abilities ?? {}).sort((a, b) => order.indexOf(a[0]) - order.indexOf(b[0]));
  return [
    creature.max_hp !== undefined && figure('HP', `${creature.hp}/${creature.max_hp}`),
    ...(creature.pools ?? []).map((pool) => figure(capital(pool.name), `${pool.left}/${pool.max}`)),
    creature.intact && figure('Hit dice', creature.intact.join(' ')),
    creature.banked && figure('Banked', creature.banked.map((sides) => `d${sides}`).join(' ')),
    figure('AC', creature.armour_class),
    figure('Save', creature.save),
    creature.morale && figure('Morale', creature.morale),
    creature.xp && figure('XP', creature.xp),
    creature.coins && figure('Coins', creature.coins),
    creature.haul && figure('Haul', creature.haul),
    ...Object.entries(creature.marks ?? {}).map(([name, value]) => figure(words(name), value)),
    ...scores.map(([name, score]) =>
      item('scores', name, name === 'luck' ? name : name.slice(0, 3), creature.scale === 'bonus' ? signed(score) : score),
    ),
    ...(creature.conditions ?? []).map(({ name, rounds }) => item('Conditions', name, name, rounds ? `${rounds} rounds` : undefined)),
    ...[...(creature.traits ?? []), ...(creature.skills ?? [])].map((name) => item('Skills', name, name)),
    ...(creature.spells ?? []).map(({ name, uses, used }) =>
      item('Spells', name, name, uses ? `${uses - (used ?? 0)}/${uses}` : undefined),
    ),
    ...(creature.gear ?? []).map((gear) => {
      const notes = [
        (gear.count ?? 1) > 1 && `×${gear.count}`,
        gear.damage,
        gear.armour && `AC ${signed(gear.armour)}`,
        gear.usage && `usage d${gear.usage}`,
        gear.points && `${gear.points} left`,
      ];
      return item('Gear', gear.name, gear.name, notes.filter(Boolean).join(', ') || undefined);
    }),
  ];
}
