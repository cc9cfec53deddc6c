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
 * @property {number} [next_level]
 * @property {number} [haul]
 * @property {number} [wealth]
 * @property {number} [windfall]
 * @property {number} [slots]
 * @property {number} [load]
 * @property {Record<string, number>} [defences]
 * @property {{label: string, value: string}[]} [figures]
 * @property {boolean} [down]
 * @property {Record<string, number>} [marks]
 * @property {{name: string, rounds?: number, modifier?: number, helpless?: boolean}[]} [conditions]
 * @property {{name: string, uses?: number, used?: number, damage?: string, healing?: string}[]} [spells]
 * @property {{name: string, count?: number, damage?: string, healing?: string, armour?: number, slots?: number, usage?: number, points?: number}[]} [gear]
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

/** @typedef {{character: string, name: string, side: string, up?: boolean, out?: boolean, surprised?: boolean, fled?: boolean, distance?: string, concealed?: number, intents?: {do: string}[]}} Fighter */
/** @typedef {{round: number, stage: string, fighters: Fighter[]}} Fight */
/** @typedef {{id: string, settings: Record<string, unknown>}} HouseRule */
/** @typedef {HouseRule & {name: string, chapter: string, summary: string, needs: string[], excludes: string[], sheets?: string, fields?: Field[], tables?: Table[]}} Rule */
/** @typedef {{name: string, label: string, hint: string, shape: string, columns?: Field[], options?: {value: string, label: string}[]}} Table */
/** @typedef {{rules: Rule[], presets: {name: string, summary: string, rules: Record<string, object>}[]}} Catalogue */
/** @typedef {{id: string, seq: number, text: string}} PastFight */
/** @typedef {Record<string, {value: number, low: number, high: number}>} Figures */
/** @typedef {{runs: number, tactic: string, guessed?: string[], adopted?: string[], dropped?: string[], played: Figures, proposed?: Figures, difference?: Figures}} Comparison */

export {};
