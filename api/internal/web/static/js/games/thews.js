import { h } from '../lib/dom.js';
import { capital, count, list, signed } from '../lib/words.js';
import { factList, figure, item, namedDie } from '../views/facts.js';

/** @import { Sheet } from '../types.js' */
/** @import { MaybeFact } from '../views/facts.js' */
/** @import { Game } from './games.js' */

/**
 * @typedef {object} Conflict
 * @property {string} kind
 * @property {{id: string, name: string, side: string, count?: number, waiting?: boolean, choice?: object, total?: number}[]} participants
 * @property {{winner: string, total: number, target: number, spender?: string, unspent: number} | null} outcome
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
 * @property {{winner: string, total: number, target: number, degrees: number, leader: string}} [outcome]
 * @property {string} [hero] Who rolled again.
 */

/** @type {Game} */
export const thews = {
  heroKind: 'hero',
  facts,
  caption: (sheet) => (sheet.ally ? ['ally'] : sheet.die ? [sheet.kind, 'foe'] : undefined),
  action: (stage) => stage.conflict && conflictCard(stage.conflict),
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

/** @param {Throw} data */
function roll({ results, outcome }) {
  if (!results) return undefined;
  return {
    opponents: results.filter((each) => each.side === 'opposition').map((each) => each.character),
    verdict: outcome && { text: verdict(outcome.winner), winner: outcome.winner },
  };
}

/**
 * @param {Throw} data
 * @param {string[]} names In the order of the results.
 */
function rollSentence({ results, outcome, hero }, names) {
  if (!results) return undefined;
  const totals = list(results.map((result, i) => `${names[i] ?? 'someone'} (${result.total})`));
  const fell = `${hero ? 'a re-roll' : 'the dice fell'} for ${totals}`;
  if (!outcome) return fell;
  // "Won" and "lost" are the heroes', which is plain only if nobody else rolled.
  const isPlain = results.every((result) => result.side === 'heroes');
  const leader = isPlain ? '' : `${names[results.findIndex((result) => result.character === outcome.leader)] ?? 'the heroes'} `;
  const degrees = outcome.degrees > 0 ? `, by ${count(outcome.degrees, 'degree')}` : '';
  return `${fell}: ${leader}${verdict(outcome.winner).toLowerCase()}, ${outcome.total} against ${outcome.target}${degrees}`;
}

/** @param {Conflict} conflict */
function conflictCard(conflict) {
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
  const spender = participants.find((each) => each.id === outcome?.spender);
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
    outcome &&
      h(
        'p',
        { class: 'outcome' },
        h('b', {}, `${verdict(outcome.winner)}, ${outcome.total} against ${outcome.target}.`),
        outcome.unspent > 0 && ` ${spender?.name ?? 'The winner'} has ${outcome.unspent} to spend.`,
        conflict.blocked && ' Their intent is blocked.',
      ),
  );
}

/** @param {string} winner */
function verdict(winner) {
  return winner === 'heroes' ? 'Won' : winner === 'tie' ? 'Tied' : 'Lost';
}
