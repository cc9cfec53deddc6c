import { makeMove } from '../forms/move-form.js';
import { button, fill, h } from '../lib/dom.js';
import { fallenDice } from '../views/dice.js';
import { secretTag } from '../views/secret-tag.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { JournalEvent, Move, Option, Sheet } from '../types.js' */
/** @import { Play } from './games.js' */

// Enough for an attack and its damage.
const mostResults = 2;
const takenBack = ['command.retracted', 'roll.corrected', 'text.redacted'];
/** @type {Map<string, JournalEvent[]>} Each character's latest rolls since the page was opened. */
const latest = new Map();
/** @type {WeakSet<Campaign>} */
const watched = new WeakSet();

/**
 * A sheet's named rolls, with the latest results under them, since a phone shows the journal on another tab.
 * @param {Sheet} sheet
 * @param {Play} play
 */
export function rollControls(sheet, play) {
  const buttons = rollButtons(sheet.id, play, 'sheet');
  if (!buttons) return null;
  watchRolls(play.campaign);
  return h('div', { 'data-part': 'Rolls' }, buttons, h('div', { class: 'results', 'data-results': sheet.id }, results(sheet.id)));
}

/**
 * One tap makes a named roll, in any of the ways that it is offered.
 * @param {string} character
 * @param {Play} play
 * @param {string} place Tells these buttons from the same ones elsewhere on the page.
 */
export function rollButtons(character, { campaign, moves }, place) {
  const rolls = moves.filter(({ subject, command }) => subject === character && command.type === 'roll');
  const groups = rolls.map((move) => {
    const [plain, ...others] = move.fields?.[0].options ?? [];
    const key = `${place}/${character}/${move.label}`;
    return h(
      'div',
      { class: 'named-roll' },
      button([h('span', {}, move.label), ' ', h('small', {}, plain.label)], () => roll(campaign, move, plain), { 'data-key': key }),
      others.map((way) =>
        button(way.label.slice(0, 3), () => roll(campaign, move, way), {
          class: 'edge',
          'aria-label': `${way.label}: ${move.label}`,
          'data-key': `${key}/${way.label}`,
        }),
      ),
    );
  });
  return groups.length > 0 && h('div', { class: 'moves named-rolls' }, groups);
}

/**
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {Option} way
 */
function roll(campaign, move, way) {
  const isPlain = way === move.fields?.[0].options?.[0];
  const command = { ...move.command, dice: way.value, secret: campaign.isSecret || undefined };
  makeMove(campaign, {
    ...move,
    label: isPlain ? move.label : `${move.label}, ${way.label}`,
    hint: way.value,
    command,
    fields: way.fields,
  });
}

/** @param {Campaign} campaign */
function watchRolls(campaign) {
  if (watched.has(campaign)) return;
  watched.add(campaign);
  campaign.onChange((events) => {
    if (!events || events.some(({ type }) => takenBack.includes(type))) latest.clear();
    for (const event of events?.filter(({ type, data }) => type === 'dice.rolled' && data.character) ?? []) {
      const earlier = latest.get(event.data.character) ?? [];
      // A command's own events come twice: in its receipt, and on the feed.
      if (earlier.every(({ seq }) => seq < event.seq)) latest.set(event.data.character, [...earlier, event].slice(-mostResults));
    }
    for (const home of document.querySelectorAll('[data-results]')) fill(home, results(home.getAttribute('data-results') ?? ''));
  });
}

/** @param {string} character */
function results(character) {
  return (latest.get(character) ?? []).map(({ data, audience }) =>
    h(
      'p',
      {},
      h('span', {}, data.for ?? data.notation, ' ', secretTag({ secret: Boolean(audience?.length) })),
      fallenDice(data.dice),
      h('b', { class: 'result' }, data.total === null ? 'failed' : `= ${+data.total.toFixed(2)}`),
    ),
  );
}
