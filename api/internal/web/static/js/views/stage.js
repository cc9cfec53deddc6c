import { games } from '../games/games.js';
import { h } from '../lib/dom.js';
import { factList } from './facts.js';

/** @import { Play } from '../games/games.js' */
/** @import { Sheet, Stage } from '../types.js' */

/**
 * The scene as it stands.
 * @param {Stage} stage
 * @param {Play} [play]
 */
export function sceneCard(stage, play) {
  const session = stage.session?.title;
  const after = stage.title ? `After “${stage.title}”` : stage.id ? 'After the last scene' : 'The tale is yet to begin';
  return h(
    'section',
    { class: 'scene-card', 'aria-label': 'The scene' },
    h('p', { class: 'kicker' }, stage.open ? session || 'This scene' : stage.title || stage.id ? 'Between scenes' : 'No scene yet'),
    h('h2', {}, stage.open ? stage.title || 'Untitled' : after),
    stage.open &&
      factList([
        ['Where', stage.where],
        ['Goal', stage.goal],
        ['Who', stage.cast.join(', ')],
      ]),
    factList([['Set aside', stage.suspended.map((scene) => scene.title).join(', ')]]),
    games.flatMap((game) => game.scene?.(stage, play)),
  );
}

/**
 * What is being fought over now, if anything.
 * @param {Stage} stage
 * @param {Sheet[]} sheets
 * @param {Play} [play]
 */
export function actionCard(stage, sheets, play) {
  return games.flatMap((game) => game.action(stage, sheets, play));
}
