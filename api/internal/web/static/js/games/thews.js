import { moveButton } from '../forms/move-form.js';
import { h } from '../lib/dom.js';
import { capital, count, list, signed } from '../lib/words.js';
import { factList, figure, item, namedDie } from '../views/facts.js';

/** @import { Move, Sheet } from '../types.js' */
/** @import { MaybeFact } from '../views/facts.js' */
/** @import { Game, Play } from './games.js' */

/**
 * @typedef {object} Outcome
 * @property {string} winner
 * @property {number} total
 * @property {number} target
 * @property {number} degrees
 * @property {number} [free]
 * @property {string} leader
 * @property {string} [opponent]
 * @property {string} [spender]
 * @property {boolean} heroes_achieve
 */

/**
 * @typedef {object} Conflict
 * @property {string} kind
 * @property {{id: string, name: string, side: string, count?: number, waiting?: boolean, choice?: object, total?: number}[]} participants
 * @property {(Outcome & {unspent: number}) | null} outcome
 * @property {string} [stakes]
 * @property {string} [danger]
 * @property {string} [subject]
 * @property {string} [intent]
 * @property {boolean} [harm]
 * @property {boolean} [blocked]
 */

/**
 * @typedef {object} Throw The data of a conflict's roll.
 * @property {{side: string, character: string, total: number}[]} [results]
 * @property {Outcome} [outcome]
 * @property {{character?: string, why?: string}[]} [dice]
 * @property {string[]} [names] In the order of the results.
 * @property {string} [hero] Who rolled again.
 */

/** @type {Game} */
export const thews = {
  heroKind: 'hero',
  facts,
  caption: (sheet) => (sheet.ally ? ['ally'] : sheet.die ? [sheet.kind, 'foe'] : undefined),
  action: (stage, _, play) => stage.conflict && conflictCard(stage.conflict, play),
  places: isReroll,
  entryKinds: { 'conflict.declared': 'conflict', 'injury.taken': 'consequence', 'character.taken_out': 'consequence' },
  entry({ type, data }) {
    const label = { 'fact.stated': 'Fact', 'lore.recalled': 'Lore' }[type];
    return label
      ? ['fact', h('p', {}, h('b', { class: 'who' }, label), ' ', data.text, data.source && h('small', {}, ` (${data.source})`))]
      : undefined;
  },
  roll,
  rollSentence,
};

/**
 * @param {Sheet} sheet
 * @returns {MaybeFact[]}
 */
function facts(sheet) {
  /** @param {Record<string, number> | undefined} dice */
  const largestFirst = (dice) => Object.entries(dice ?? {}).sort((a, b) => b[1] - a[1]);
  return [
    ...largestFirst(sheet.attributes).map(([name, die]) => namedDie(capital(name), die)),
    sheet.die && namedDie('Die', sheet.die),
    ...largestFirst(sheet.abilities).map(([name, die]) => namedDie(name, die)),
    sheet.trait && namedDie(sheet.d20_used ? `${sheet.trait} (used)` : sheet.trait, 20),
    sheet.tokens !== undefined && figure('Re-roll tokens', sheet.tokens),
    (sheet.count ?? 0) > 1 && figure('Standing', `${sheet.standing} of ${sheet.count}`),
    ...(sheet.injuries ?? []).map((injury) => item('Injuries', injury.id, injury.text)),
    ...(sheet.bonuses ?? []).map((bonus) => item('Bonuses', bonus.id, bonus.for, signed(bonus.amount))),
  ];
}

/**
 * A re-roll is offered on the conflict's card, and so never where the roll's own button was.
 * @param {Move} move
 */
function isReroll(move) {
  return move.command.type === 'conflict.reroll';
}

/** @param {Throw} data */
function roll({ results, outcome, dice = [], names = [] }) {
  if (!results) return undefined;
  const opponents = results.filter((each) => each.side === 'opposition').map((each) => each.character);
  if (!outcome) return { opponents };
  // Only a hero rolls an attribute.
  const hasRival = dice.some((die) => die.character === outcome.opponent && die.why !== 'own' && die.why !== 'ability');
  return { opponents, verdict: verdict(outcome, hasRival, (id) => names[results.findIndex((result) => result.character === id)]) };
}

/**
 * @param {Throw} data
 * @param {string[]} names In the order of the results.
 */
function rollSentence({ results, outcome, hero }, names) {
  if (!results) return undefined;
  const nameOf = (/** @type {string | undefined} */ id) => names[results.findIndex((result) => result.character === id)];
  const totals = list(results.map((result, i) => `${names[i] ?? 'someone'} (${result.total})`));
  const fell = `${hero ? 'a re-roll' : 'the dice fell'} for ${totals}`;
  if (!outcome) return fell;
  const degrees = outcome.degrees > 0 ? `, by ${count(outcome.degrees, 'degree')}` : '';
  if (isRivals(outcome)) return `${fell}: ${nameOf(outcome.opponent) ?? 'the rival'} won, ${score(outcome)}${degrees}`;
  // "Won" and "lost" are the heroes', which is plain only if nobody else rolled.
  const leader = results.every((result) => result.side === 'heroes') ? '' : `${nameOf(outcome.leader) ?? 'the heroes'} `;
  const solace = isNearMiss(outcome) ? ', but the heroes still get their intent' : '';
  return `${fell}: ${leader}${inAWord(outcome).toLowerCase()}, ${score(outcome)}${degrees}${solace}`;
}

/**
 * @param {Conflict} conflict
 * @param {Play} [play]
 */
function conflictCard(conflict, play) {
  const { outcome, participants } = conflict;
  const sides = ['heroes', 'opposition'].map((side) => participants.filter((each) => each.side === side)).filter((side) => side.length > 0);
  const lists = sides.map((side) =>
    h(
      'ul',
      {},
      side.map((each) =>
        h(
          'li',
          {},
          h('bdi', {}, each.name),
          (each.count ?? 0) > 1 && ` ×${each.count}`,
          each.total === undefined ? ' ' : ': ',
          each.total === undefined
            ? (each.waiting || each.choice) && h('small', {}, each.waiting ? 'choosing…' : 'ready')
            : h('b', {}, each.total),
        ),
      ),
    ),
  );
  const rerolls = play?.moves.filter(isReroll).map((move) => moveButton(play.campaign, move)) ?? [];
  return h(
    'section',
    { class: 'action-card', 'aria-label': 'The open conflict' },
    h('p', { class: 'kicker' }, capital(conflict.kind), conflict.harm && ' · the foes mean harm'),
    h('p', { class: 'stakes' }, conflict.stakes || conflict.subject),
    factList([
      ['Danger', conflict.danger],
      ['Their intent', conflict.intent],
    ]),
    h('div', { class: 'sides' }, lists[0], lists[1] && [h('i', {}, 'against'), lists[1]]),
    outcome && outcomeView(conflict, outcome),
    rerolls.length > 0 && h('div', { class: 'moves row' }, rerolls),
  );
}

/**
 * @param {Conflict} conflict
 * @param {Outcome & {unspent: number}} outcome
 */
function outcomeView({ kind, participants, blocked }, outcome) {
  const nameOf = (/** @type {string | undefined} */ id) => participants.find((each) => each.id === id)?.name;
  const hasRival = participants.some((each) => each.side === 'opposition' && each.choice);
  const free = kind === 'lore' ? 'for the success: an item of lore' : 'for meaning harm: take out or injure';
  return [
    h(
      'p',
      { class: 'outcome' },
      h('b', {}, `${isNearMiss(outcome) ? 'Lost' : verdict(outcome, hasRival, nameOf).text}, ${score(outcome)}.`),
      outcome.unspent > 0 && ` ${nameOf(outcome.spender) ?? 'The winner'} has ${outcome.unspent} to spend.`,
    ),
    h(
      'p',
      { class: 'hint' },
      kind === 'fighting' && intents(outcome, blocked),
      outcome.unspent > outcome.degrees && ` One pick is free, ${free}.`,
    ),
  ];
}

/**
 * Says who gets what they fought for.
 * @param {Outcome} outcome
 * @param {boolean} [blocked]
 */
function intents(outcome, blocked) {
  if (blocked) return "The other side's intent is blocked.";
  if (isNearMiss(outcome)) return 'Losing by only 1, the heroes still get their intent. So do the foes.';
  if (!outcome.heroes_achieve) return 'The heroes fail in their intent, and the foes get theirs.';
  return `Both sides get their intent${outcome.degrees > 0 ? ', unless a degree is spent to block' : ''}.`;
}

/**
 * Between heroes there is no "lost": it names the winner.
 * @param {Outcome} outcome
 * @param {boolean} hasRival
 * @param {(id: string | undefined) => string | undefined} nameOf
 */
function verdict(outcome, hasRival, nameOf) {
  if (isRivals(outcome)) return { text: `${nameOf(outcome.opponent) ?? 'The rival'} won`, winner: 'rival' };
  if (hasRival && outcome.winner === 'heroes') return { text: `${nameOf(outcome.leader) ?? 'The other'} won`, winner: 'rival' };
  return isNearMiss(outcome) ? { text: 'Lost by 1', winner: 'tie' } : { text: inAWord(outcome), winner: outcome.winner };
}

/** @param {Outcome} outcome */
function inAWord({ winner }) {
  return winner === 'heroes' ? 'Won' : winner === 'tie' ? 'Tied' : 'Lost';
}

/** @param {Outcome} outcome */
function score(outcome) {
  return isRivals(outcome) ? `${outcome.target} against ${outcome.total}` : `${outcome.total} against ${outcome.target}`;
}

/**
 * Reports whether a rival hero won. No one else on the other side has anything to spend.
 * @param {Outcome} outcome
 */
function isRivals({ winner, spender, opponent }) {
  return winner === 'opposition' && Boolean(spender) && spender === opponent;
}

/** @param {Outcome} outcome */
function isNearMiss(outcome) {
  return outcome.winner === 'opposition' && outcome.heroes_achieve && !isRivals(outcome);
}
