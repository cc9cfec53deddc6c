/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Turns an id such as "hit-die_damage" into words.
 * @param {string} id
 */
export function words(id) {
  return capital(id.replace(/[-_.]/g, ' '));
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

/**
 * Joins items as "a, b and c".
 * @param {string[]} items
 */
export function list(items) {
  return [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and ');
}

/**
 * A chance as a percentage, never rounded to a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 1e-9) return 'under 1%';
  return rounded === 100 && chance < 1 - 1e-9 ? 'over 99%' : `${rounded}%`;
}

/** @param {number} sides */
export function dieName(sides) {
  return sides === -1 ? 'dF' : `d${sides}`;
}

/** @param {number} n */
export function signed(n) {
  return n < 0 ? `−${-n}` : `+${n}`;
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The way that most of a text's letters run. A browser goes by the first, which may be only a name's.
 * @param {string} text
 */
export function directionOf(text) {
  const leftward = text.match(/[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu)?.length ?? 0;
  return leftward > 0 && 2 * leftward > (text.match(/\p{L}/gu)?.length ?? 0) ? 'rtl' : 'ltr';
}
