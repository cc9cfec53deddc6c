import { list } from '../lib/words.js';
import { item } from '../views/facts.js';
import { clockList, clockStrip } from './freeform-clocks.js';
import { counterControls, counterFacts } from './freeform-counters.js';
import { orderCard, showTurn, turnBar } from './freeform-order.js';
import { rollControls } from './freeform-rolls.js';

/** @import { Game } from './games.js' */

/**
 * @typedef {object} FreeformSheet
 * @property {Record<string, number>} [maxima]
 * @property {{name: string, dice: string}[]} [rolls]
 */

/** @typedef {{character: string, name: string, initiative?: number, up?: boolean, out?: boolean}} Turn */
/** @typedef {{id: string, name: string, segments: number, filled: number}} Clock */

/**
 * @typedef {object} FreeformStage
 * @property {Turn[]} [order]
 * @property {number} [round]
 * @property {Clock[]} [clocks]
 */

const placedOnTheirSubject = ['roll', 'counter.add', 'clock.tick', 'clock.change', 'clock.remove'];

/** @type {Game} */
export const freeform = {
  facts: (sheet) => [...counterFacts(sheet), ...(sheet.freeform?.rolls ?? []).map(({ name, dice }) => item('Rolls', name, name, dice))],
  caption: () => undefined,
  controls: (sheet, play) => [counterControls(sheet, play), rollControls(sheet, play)],
  aboveSheets: () => turnBar,
  features: (stage, sheet) => stage.freeform?.order?.some((turn) => turn.character === sheet.id && !turn.out),
  scene: (stage, play) => clockList(stage.freeform?.clocks ?? [], play),
  action(stage, sheets, play) {
    const table = stage.freeform ?? {};
    if (play) showTurn(table, play);
    return [clockStrip(table.clocks ?? [], play), orderCard(table, sheets, play)];
  },
  places: ({ subject, command, fields }) =>
    subject ? placedOnTheirSubject.includes(command.type) : command.type === 'order.next' && !fields,
  entryKinds: { 'order.set': 'conflict', 'clock.set': 'consequence' },
  roll: () => undefined,
  rollSentence,
};

/**
 * @param {{initiatives?: {notation: string, total: number | null}[]}} data
 * @param {string[]} names In the order of the initiatives.
 */
function rollSentence({ initiatives }, names) {
  const each = initiatives?.map(
    ({ notation, total }, i) => `${names[i] ?? 'someone'} (${notation}${total === null ? ' failed' : `: ${total}`})`,
  );
  return each && `initiative was rolled for ${list(each)}`;
}
