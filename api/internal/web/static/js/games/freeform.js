/** @typedef {object} FreeformSheet */
/** @typedef {object} FreeformStage */

export {};
