// What this browser remembers. If its storage is blocked or full, values last until the page closes.

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`skald/${key}`) ?? 'null') ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`skald/${key}`);
    else localStorage.setItem(`skald/${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** Reports whether everything remembered will outlast the page. */
export function isLasting() {
  return unsaved.size === 0;
}

/** Asks the browser not to clear what is remembered. It may refuse, and over plain HTTP it cannot be asked. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
