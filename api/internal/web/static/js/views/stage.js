import { h } from '../lib/dom.js';
import { capital, count, words } from '../lib/words.js';

/** @import { Conflict, Fight, PantryStage, Sheet, Stage } from '../types.js' */

/**
 * The scene as it stands.
 * @param {Stage} stage
 */
export function sceneCard(stage) {
  const session = stage.session?.title;
  return h(
    'section',
    { class: 'scene-card', 'aria-label': 'The scene' },
    h('p', { class: 'kicker' }, stage.open ? session || 'This scene' : stage.title ? 'Between scenes' : 'No scene yet'),
    h('h2', {}, stage.open ? stage.title : stage.title ? `After “${stage.title}”` : 'The tale is yet to begin'),
    stage.open &&
      facts([
        ['Where', stage.where],
        ['Goal', stage.goal],
        ['Who', stage.cast.join(', ')],
      ]),
    facts([['Set aside', stage.suspended.map((scene) => scene.title).join(', ')]]),
    stage.pantry && worldFacts(stage.pantry),
  );
}

/** @param {[string, string | undefined][]} pairs */
function facts(pairs) {
  const given = pairs.filter(([, value]) => value);
  return (
    given.length > 0 &&
    h(
      'dl',
      { class: 'facts' },
      given.map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]),
    )
  );
}

/** @param {PantryStage} table */
function worldFacts(table) {
  const time = [table.days > 0 && count(table.days, 'day'), table.turns > 0 && count(table.turns, 'turn')].filter(Boolean).join(', ');
  const clocks = table.clocks.map((clock) =>
    h(
      'p',
      { class: 'clock' },
      h('b', {}, clock.name),
      clock.secret && h('span', { class: 'tag secret' }, 'secret'),
      h(
        'span',
        { class: 'segments', role: 'img', 'aria-label': `${clock.filled} of ${clock.segments.length}` },
        clock.segments.map((text, i) => h('i', { class: i < clock.filled && 'filled', title: text })),
      ),
    ),
  );
  return [
    facts([
      ['Time', time],
      ['Aims', table.goals?.map((goal) => goal.name).join(', ')],
    ]),
    clocks,
  ];
}

/**
 * What is being fought over now, if anything.
 * @param {Stage} stage
 * @param {Sheet[]} sheets
 */
export function actionCard(stage, sheets) {
  const { fight, prompt } = stage.pantry ?? {};
  const chooser = sheets.find((sheet) => sheet.id === prompt?.character)?.name ?? 'a choice';
  return [
    stage.conflict && conflictCard(stage.conflict),
    fight && fightCard(fight, sheets),
    prompt && h('p', { class: 'prompt' }, h('b', {}, `Waiting for ${chooser}: `), prompt.question),
  ];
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
    facts([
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
export function verdict(winner) {
  return winner === 'heroes' ? 'Won' : winner === 'tie' ? 'Tied' : 'Lost';
}

/**
 * @param {Fight} fight
 * @param {Sheet[]} sheets
 */
function fightCard(fight, sheets) {
  const fighters = fight.fighters.map((fighter) => {
    const { hp, max_hp: most } = sheets.find((sheet) => sheet.id === fighter.character)?.pantry ?? {};
    const notes = [
      !fighter.out && most && `${hp}/${most}`,
      fighter.surprised && 'surprised',
      fighter.fled && 'fled',
      fighter.concealed && 'has chosen',
      ...(fighter.intents ?? []).map((intent) => intent.do),
    ];
    return h(
      'li',
      { class: [fighter.side, fighter.up && 'up', fighter.out && 'out'].filter(Boolean).join(' '), 'aria-current': fighter.up && 'step' },
      h(fighter.out ? 'del' : 'span', {}, fighter.name),
      notes.some(Boolean) && h('small', {}, ` ${notes.filter(Boolean).join(', ')}`),
    );
  });
  return h(
    'section',
    { class: 'action-card', 'aria-label': 'The open fight' },
    h('p', { class: 'kicker' }, `Fight · round ${fight.round} · ${words(fight.stage)}`),
    h('ol', { class: 'turn-order', 'aria-label': 'Turn order' }, fighters),
  );
}
