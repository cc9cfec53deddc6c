// The Pantry's part in the API's answers.

/** @import { Field } from '../types.js' */

/**
 * @typedef {object} CreatureSheet
 * @property {number} level
 * @property {number} armour_class
 * @property {number} save
 * @property {number} coins
 * @property {string} [class]
 * @property {string} [ancestry]
 * @property {string} [scale]
 * @property {Record<string, number>} [abilities]
 * @property {string[]} [traits]
 * @property {string[]} [skills]
 * @property {number} [morale]
 * @property {number} [hp]
 * @property {number} [max_hp]
 * @property {{name: string, left: number, max: number}[]} [pools]
 * @property {number[]} [intact]
 * @property {number[]} [banked]
 * @property {number} [xp]
 * @property {number} [haul]
 * @property {boolean} [down]
 * @property {Record<string, number>} [marks]
 * @property {{name: string, rounds?: number}[]} [conditions]
 * @property {{name: string, uses?: number, used?: number}[]} [spells]
 * @property {{name: string, count?: number, damage?: string, armour?: number, usage?: number, points?: number}[]} [gear]
 */

/**
 * @typedef {object} PantryStage
 * @property {HouseRule[]} rules
 * @property {number} turns
 * @property {number} days
 * @property {{name: string, segments: string[], filled: number, secret?: boolean}[]} clocks
 * @property {Fight | null} fight
 * @property {{name: string}[]} [goals]
 * @property {{character: string, question: string}} [prompt]
 */

/** @typedef {{character: string, name: string, side: string, up?: boolean, out?: boolean, surprised?: boolean, fled?: boolean, concealed?: number, intents?: {do: string}[]}} Fighter */
/** @typedef {{round: number, stage: string, fighters: Fighter[]}} Fight */
/** @typedef {{id: string, settings: Record<string, unknown>}} HouseRule */
/** @typedef {HouseRule & {name: string, chapter: string, summary: string, needs: string[], excludes: string[], sheets?: string, fields?: Field[]}} Rule */
/** @typedef {{rules: Rule[], presets: {name: string, summary: string}[]}} Catalogue */

export {};
