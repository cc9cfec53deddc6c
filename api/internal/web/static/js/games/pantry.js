import { button, h } from '../lib/dom.js';
import { capital, count, signed, words } from '../lib/words.js';
import { factList, figure, item } from '../views/facts.js';
import { secretTag } from '../views/secret-tag.js';
import { openRules } from './pantry-rules.js';
import { openWhatIf } from './pantry-what-if.js';

/** @import { Entry, Sheet } from '../types.js' */
/** @import { CreatureSheet, Fight, PantryStage } from './pantry-types.js' */
/** @import { MaybeFact } from '../views/facts.js' */
/** @import { Game } from './games.js' */

const mostSteps = 4;

/** @type {Game} */
export const pantry = {
  heroKind: 'adventurer',
  facts: (sheet) => (sheet.pantry ? creatureFacts(sheet.pantry) : []),
  caption: ({ kind, pantry: creature }) =>
    creature && [creature.ancestry, creature.class ?? kind, kind === 'monster' ? `· ${creature.level} HD` : `· level ${creature.level}`],
  standing: (sheet) => (sheet.pantry?.down ? 'down' : undefined),
  scene: (stage) => stage.pantry && worldFacts(stage.pantry),
  action(stage, sheets) {
    const { fight, prompt } = stage.pantry ?? {};
    const chooser = sheets.find((sheet) => sheet.id === prompt?.character)?.name ?? 'a choice';
    return [
      fight && fightCard(fight, sheets),
      prompt && h('p', { class: 'prompt' }, h('b', {}, `Waiting for ${chooser}: `), prompt.question),
    ];
  },
  isHurried: (stage) => Boolean(stage.pantry?.fight),
  tools(stage, moves) {
    const rules = stage.pantry?.rules;
    const change = moves.find((move) => move.command.type === 'rules.set');
    if (!rules) return [];
    return [
      {
        key: 'rules',
        label: `House rules (${rules.length})`,
        group: change?.group ?? 'Table',
        shows: rules,
        replaces: 'rules.set',
        open: (campaign) => openRules(campaign, rules, Boolean(change)),
      },
    ];
  },
  entryTools: (entry, campaign) =>
    isOfFight(entry) && button('What if the rules were different?', () => openWhatIf(campaign, { seq: entry.seq })),
  quietTypes: ['pantry.rolled', 'stakes.set', 'task.resolved'],
  steeredBySecrets: 'pantry.rolled',
  entryKinds: {
    'fight.started': 'conflict',
    'stakes.set': 'conflict',
    'attack.made': 'consequence',
    'spell.cast': 'consequence',
    'damage.taken': 'consequence',
    'creature.fell': 'consequence',
    'creature.fled': 'consequence',
    'task.resolved': 'consequence',
    'level.gained': 'consequence',
    'pantry.changed': 'bookkeeping',
  },
  roll: ({ steps }) => (steps?.length ? { caption: stepLines(steps) } : undefined),
  rollSentence: ({ steps }) => steps?.map((/** @type {{text: string}} */ step) => capital(step.text).replace(/\.?$/, '.')).join(' '),
};

/**
 * Whether an entry can only be part of a fight that stands.
 * @param {Entry} entry
 */
function isOfFight({ type, data, retracted }) {
  const types = ['fight.started', 'round.started', 'action.declared', 'attack.made', 'creature.fled', 'fight.ended'];
  const rolls = ['surprise', 'initiative', 'attack', 'defence', 'pool', 'morale'];
  return !retracted && (types.includes(type) || (type === 'pantry.rolled' && rolls.includes(data?.for)));
}

/**
 * @param {CreatureSheet} creature
 * @returns {MaybeFact[]}
 */
function creatureFacts(creature) {
  const order = ['strength', 'dexterity', 'constitution', 'intelligence', 'wisdom', 'charisma', 'luck'];
  const scores = Object.entries(creature.abilities ?? {}).sort((a, b) => order.indexOf(a[0]) - order.indexOf(b[0]));
  /** @param {string} name */
  const defence = (name) => (creature.defences?.[name] ? `/${creature.defences[name]}` : '');
  return [
    creature.max_hp !== undefined && figure('HP', `${creature.hp}/${creature.max_hp}`),
    ...(creature.pools ?? []).map((pool) => figure(capital(pool.name), `${pool.left}/${pool.max}`)),
    creature.intact && figure('Hit dice', creature.intact.join(' ')),
    creature.banked && figure('Banked', creature.banked.map((sides) => `d${sides}`).join(' ')),
    figure('AC', creature.armour_class),
    figure('Save', creature.save),
    creature.morale && figure('Morale', creature.morale),
    (creature.xp || creature.next_level) && figure('XP', creature.xp ?? 0),
    creature.next_level && figure('Next level at', creature.next_level),
    creature.coins && figure('Gold', creature.coins),
    creature.wealth && figure('Wealth', creature.wealth),
    creature.windfall && figure('Windfall', creature.windfall),
    creature.haul && figure('Haul', creature.haul),
    creature.slots && figure('Slots', `${creature.load ?? 0}/${creature.slots}`),
    ...(creature.figures ?? []).map(({ label, value }) => figure(label, value)),
    ...Object.entries(creature.marks ?? {}).map(([name, value]) => figure(words(name), value)),
    ...scores.map(([name, score]) =>
      item('scores', name, name === 'luck' ? name : name.slice(0, 3), creature.scale ? signed(score) + defence(name) : score),
    ),
    ...(creature.conditions ?? []).map(({ name, rounds, modifier, helpless }) =>
      item('Conditions', name, name, noted(modifier && signed(modifier), helpless && 'helpless', rounds && count(rounds, 'round'))),
    ),
    ...[...(creature.traits ?? []), ...(creature.skills ?? [])].map((name) => item('Skills', name, name)),
    ...(creature.spells ?? []).map(({ name, uses, used, damage, healing }) =>
      item('Spells', name, name, noted(damage, healing && `heals ${healing}`, uses && `${uses - (used ?? 0)}/${uses}`)),
    ),
    ...(creature.gear ?? []).map((gear) => {
      const left = gear.usage ? `usage d${gear.usage}` : gear.points ? `${gear.points} left` : (gear.count ?? 1) > 1 && `×${gear.count}`;
      const bulk = creature.slots && (gear.slots ?? 1) > 1 && `${gear.slots} slots`;
      const armour = gear.armour && signed(gear.armour);
      return item('Gear', gear.name, gear.name, noted(left, gear.damage, gear.healing && `heals ${gear.healing}`, armour, bulk));
    }),
  ];
}

/** @param {unknown[]} notes */
function noted(...notes) {
  return notes.filter(Boolean).join(', ') || undefined;
}

/** @param {PantryStage} table */
function worldFacts(table) {
  const time = [table.days > 0 && count(table.days, 'day'), table.turns > 0 && count(table.turns, 'turn')].filter(Boolean).join(', ');
  const clocks = table.clocks.map((clock) =>
    h(
      'p',
      { class: 'clock' },
      h('b', {}, clock.name),
      secretTag(clock),
      h(
        'span',
        { class: 'segments', role: 'img', 'aria-label': `${clock.filled} of ${clock.segments.length}` },
        clock.segments.map((text, i) => h('i', { class: i < clock.filled && 'filled', title: text })),
      ),
    ),
  );
  return [
    factList([
      ['Time', time],
      ['Aims', table.goals?.map((goal) => goal.name).join(', ')],
    ]),
    clocks,
  ];
}

/**
 * @param {Fight} fight
 * @param {Sheet[]} sheets
 */
function fightCard(fight, sheets) {
  const fighters = fight.fighters.map((fighter) => {
    const { hp, max_hp: most } = sheets.find((sheet) => sheet.id === fighter.character)?.pantry ?? {};
    const notes = noted(
      !fighter.out && most && `${hp}/${most}`,
      !fighter.out && fighter.distance,
      fighter.surprised && 'surprised',
      fighter.fled && 'fled',
      fighter.concealed && 'has chosen',
      ...(fighter.intents ?? []).map((intent) => intent.do.replaceAll('-', ' ')),
    );
    return h(
      'li',
      { class: [fighter.side, fighter.up && 'up', fighter.out && 'out'].filter(Boolean).join(' '), 'aria-current': fighter.up && 'step' },
      h(fighter.out ? 'del' : 'span', {}, fighter.name),
      notes && h('small', {}, ` ${notes}`),
    );
  });
  return h(
    'section',
    { class: 'action-card', 'aria-label': 'The open fight' },
    h('p', { class: 'kicker' }, `Fight · round ${fight.round} · ${words(fight.stage)}`),
    h('ol', { class: 'turn-order', 'aria-label': 'Turn order' }, fighters),
    fight.fighters.some((fighter) => fighter.distance) && h('small', {}, 'Each distance is to the nearest enemy.'),
  );
}

/**
 * The start of a roll's working, and any typed dice that it did not use. Its explanation has the rest.
 * @param {{for: string, text: string, dice?: number}[]} steps
 */
function stepLines(steps) {
  const rolled = steps.filter((step) => step.dice);
  return [
    ...rolled.slice(0, mostSteps).map((step) => h('span', { class: 'step' }, capital(step.text))),
    rolled.length > mostSteps && h('small', {}, `and ${rolled.length - mostSteps} more`),
    ...steps.filter((step) => step.for === 'typed').map((step) => h('span', { class: 'step unused-dice' }, step.text)),
  ];
}
