import { freeform } from './freeform.js';
import { pantry } from './pantry.js';
import { thews } from './thews.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Entry, Move, Sheet, Stage } from '../types.js' */
/** @import { MaybeFact } from '../views/facts.js' */

/**
 * @typedef {object} Tool A button of a game's own among the moves. It is redrawn when any of its fields changes.
 * @property {string} key
 * @property {string} label
 * @property {string} group
 * @property {unknown} shows
 * @property {string} replaces The type of the move that it stands in for.
 * @property {(campaign: Campaign) => void} open
 */

/** @typedef {{campaign: Campaign, moves: Move[]}} Play The live table, with the moves that games place. A replay has none. */

/**
 * @typedef {object} RollFace
 * @property {string[]} [opponents] The characters whose dice are set apart.
 * @property {{text: string, winner: string}} [verdict]
 * @property {Child} [caption]
 */

/**
 * @typedef {object} Game One game's part in the pages. Each function gives nothing for what is another game's.
 * @property {string} [heroKind] The kind of character that is listed first.
 * @property {(sheet: Sheet) => MaybeFact[]} facts
 * @property {(sheet: Sheet) => unknown[] | undefined} caption The words above a sheet's name.
 * @property {(sheet: Sheet) => string | undefined} [standing] Why a character is out, if the game has its own word for it.
 * @property {(sheet: Sheet, play: Play) => Child} [controls] What can be tapped on a sheet at the table. One with a data-part stands in for that part's facts.
 * @property {() => HTMLElement} [aboveSheets] What stays in view over the sheets.
 * @property {(stage: Stage, sheet: Sheet) => boolean | undefined} [features] Whether a sheet is kept in view, though it is not in the scene.
 * @property {(stage: Stage, play?: Play) => Child} [scene] More for the scene's card.
 * @property {(stage: Stage, sheets: Sheet[], play?: Play) => Child} action What is being fought over now.
 * @property {(move: Move) => boolean} [places] Whether the game shows a move itself, so that the page lists it nowhere else.
 * @property {(entry: Entry, campaign: Campaign) => Child} [entryTools] More for the foot of an entry's menu.
 * @property {(stage: Stage) => boolean} [isHurried] Whether the GM's lone move is laid out ready, as a player's is.
 * @property {(stage: Stage, moves: Move[]) => Tool[]} [tools]
 * @property {Record<string, 'conflict' | 'consequence' | 'bookkeeping'>} entryKinds How its types of event are set in the journal.
 * @property {(entry: Entry) => [string, ...Child[]] | undefined} [entry] The kind and content of an entry that needs more than that.
 * @property {string[]} [quietTypes] Its types of event that do not bear on rolls.
 * @property {string} [steeredBySecrets] Its type of roll, if a secret event bears on it.
 * @property {(data: any) => RollFace | undefined} roll
 * @property {(data: any, names: string[]) => string | undefined} rollSentence Words a roll from its data, and its rollers' names.
 */

/**
 * A game with no module here gets the shared views: counters and notes on its sheets, and each event's plain sentence.
 * @type {Game[]}
 */
export const games = [thews, pantry, freeform];

/**
 * Returns the answer of the first game that has one.
 * @template T
 * @param {(game: Game) => T | undefined} ask
 */
export function askGames(ask) {
  return games.map(ask).find((answer) => answer !== undefined);
}
