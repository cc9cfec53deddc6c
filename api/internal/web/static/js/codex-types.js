// The codex's part of the API.

/** @import { Entry } from './types.js' */

/** @typedef {{seq: number, session?: number, scene?: string}} Whereabouts */
/** @typedef {{words: string, capital?: boolean, within?: boolean}} Spelling */
/** @typedef {{id: string, seq: number, text: string, open: boolean, secret?: boolean, outcome?: string, session?: number}} Thread */
/** @typedef {Whereabouts & {part: number, text: string, speaker?: string, secret?: boolean}} Lead */
/** @typedef {{name: string, mentioned: number, first: Whereabouts}} Suggestion */

/**
 * @typedef {object} Subject
 * @property {string} id
 * @property {'person' | 'place' | 'thing'} kind
 * @property {string} name
 * @property {string[]} [aliases]
 * @property {string[]} [secret_aliases]
 * @property {string} [about]
 * @property {boolean} [party]
 * @property {string} [status]
 * @property {boolean} [secret]
 * @property {Whereabouts} [last]
 * @property {boolean} [unseen]
 * @property {Spelling[]} [spellings]
 */

/**
 * @typedef {object} PageParts
 * @property {boolean} [suggested]
 * @property {boolean} [fixed]
 * @property {string} [wants]
 * @property {Whereabouts} [first]
 * @property {Entry} [last_line]
 * @property {Entry} [fate]
 * @property {Entry[]} introduction
 * @property {Entry[]} lore
 * @property {{seq?: number, text: string, secret?: boolean}[]} notes
 * @property {Thread[]} threads
 * @property {{id: string, name: string, kind: string}[]} seen_with
 * @property {Entry[]} writings
 * @property {Entry[]} mentions
 * @property {number} earlier
 */

/** @typedef {Subject & PageParts} CodexPage */
/** @typedef {{codex?: Subject[], threads?: Thread[], entries: Entry[], spellings?: string[]}} Found */

export {};
