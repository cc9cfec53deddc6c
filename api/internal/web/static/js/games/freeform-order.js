import { moveButton } from '../forms/move-form.js';
import { fill, h } from '../lib/dom.js';
import { list } from '../lib/words.js';
import { rollButtons } from './freeform-rolls.js';

/** @import { Sheet } from '../types.js' */
/** @import { FreeformStage } from './freeform.js' */
/** @import { Play } from './games.js' */

/** Says whose turn it is over the sheets, where a phone does not show the order. It changes when they do not. */
export const turnBar = h('div', { class: 'turn-bar' });

/**
 * @param {FreeformStage} table
 * @param {Play} play
 */
export function showTurn(table, play) {
  fill(turnBar, table.order && whoseTurn(table, play));
}

/**
 * The order, with the rolls of whoever is up.
 * @param {FreeformStage} table
 * @param {Sheet[]} sheets
 * @param {Play} [play]
 */
export function orderCard(table, sheets, play) {
  if (!table.order) return null;
  const up = table.order.find((turn) => turn.up);
  const turns = table.order.map((turn) => {
    const isFoe = sheets.find((sheet) => sheet.id === turn.character)?.side === 'foes';
    return h(
      'li',
      { class: [isFoe && 'foes', turn.up && 'up', turn.out && 'out'].filter(Boolean).join(' '), 'aria-current': turn.up && 'step' },
      h(turn.out ? 'del' : 'bdi', {}, turn.name),
      turn.initiative !== undefined && [' ', h('small', {}, +turn.initiative.toFixed(2))],
    );
  });
  return h(
    'section',
    { class: 'action-card order-card', 'aria-label': 'Turn order' },
    h('ol', { class: 'turn-order' }, turns),
    up && play && rollButtons(up.character, play, 'order'),
    whoseTurn(table, play),
  );
}

/**
 * @param {FreeformStage} table
 * @param {Play} [play]
 */
function whoseTurn({ order = [], round }, play) {
  const at = order.findIndex((turn) => turn.up);
  const following = [...order.slice(at + 1), ...order.slice(0, at)].find((turn) => !turn.out);
  const waiting = order.filter((turn) => turn.initiative === undefined && !turn.out).map((turn) => turn.name);
  const next = play?.moves.find(({ command }) => command.type === 'order.next');
  const words =
    at < 0
      ? [h('p', { class: 'kicker' }, 'Initiative'), h('p', {}, waiting.length > 0 ? `Waiting for ${list(waiting)}` : 'Ready to begin')]
      : [
          h('p', { class: 'kicker' }, `Round ${round}`, next?.urgent && ' · your turn'),
          h('p', {}, h('b', {}, order[at].name), following && h('small', {}, ', then ', h('bdi', {}, following.name))),
        ];
  return h(
    'div',
    { class: `whose-turn moves${next?.urgent ? ' yours' : ''}` },
    h('div', { role: 'status' }, words),
    play && next && moveButton(play.campaign, next),
  );
}
