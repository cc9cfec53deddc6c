import { moveButton } from '../forms/move-form.js';
import { button, h, svg } from '../lib/dom.js';
import { openDialog } from '../views/dialog.js';
import { dialOf, pad, stepper, upTo } from './freeform-stepper.js';

/** @import { Clock } from './freeform.js' */
/** @import { Play } from './games.js' */

/**
 * The clocks in full, for the scene's card.
 * @param {Clock[]} clocks
 * @param {Play} [play]
 */
export function clockList(clocks, play) {
  const rows = clocks.map((clock) => {
    const face = [clockFace(clock), h('span', {}, clock.name), ' ', h('b', {}, `${clock.filled}/${clock.segments}`)];
    const dial = play && clockDial(clock, play);
    return dial ? stepper(dial, face, () => openClock(clock, play)) : h('div', { class: 'stepper' }, h('p', { class: 'reading' }, face));
  });
  return rows.length > 0 && h('div', { class: 'steppers', role: 'group', 'aria-label': 'Clocks' }, rows);
}

/**
 * The clocks in one line, to keep them in sight under the journal.
 * @param {Clock[]} clocks
 * @param {Play} [play]
 */
export function clockStrip(clocks, play) {
  const items = clocks.map((clock) => {
    const face = [clockFace(clock), h('span', {}, clock.name)];
    const label = `${clock.name}, ${clock.filled} of ${clock.segments}`;
    return play && clockDial(clock, play)
      ? button(face, () => openClock(clock, play), { 'aria-label': label, 'data-key': `strip/${clock.id}` })
      : h('p', {}, face);
  });
  return items.length > 0 && h('div', { class: 'clock-strip' }, items);
}

/**
 * @param {Clock} clock
 * @param {Play} play
 */
function clockDial(clock, { campaign, moves }) {
  const move = moves.find(({ subject, command }) => subject === clock.id && command.type === 'clock.tick');
  return move && dialOf(campaign, move, clock.name, (by) => ({ by }));
}

/**
 * @param {Clock} clock
 * @param {Play} play
 */
function openClock(clock, play) {
  const amounts = [...upTo(clock.segments - clock.filled), ...upTo(clock.filled).map((amount) => -amount)];
  const moves = play.moves
    .filter(({ subject }) => subject === clock.id)
    .map((move) => moveButton(play.campaign, move, () => dialog.close()));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    clock.name,
    h('div', { class: 'big-clock' }, clockFace(clock)),
    pad(amounts, (amount) => {
      dialog.close();
      void clockDial(clock, play)?.turn(amount);
    }),
    h('div', { class: 'moves row' }, moves),
  );
}

/** @param {Clock} clock */
function clockFace({ segments, filled }) {
  /** @param {number} n */
  const rim = (n) => [Math.sin, (/** @type {number} */ x) => -Math.cos(x)].map((axis) => axis((2 * Math.PI * n) / segments).toFixed(3));
  return svg(
    'svg',
    { class: 'clock-face', viewBox: '-1.1 -1.1 2.2 2.2', role: 'img', 'aria-label': `${filled} of ${segments}` },
    upTo(segments).map((n) => svg('path', { class: n <= filled && 'filled', d: `M0,0 L${rim(n - 1)} A1,1 0 0 1 ${rim(n)} Z` })),
  );
}
