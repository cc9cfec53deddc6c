// Where a reader is in a long list, in terms that outlast its elements.

/** @typedef {{scroller: Element, rows: Iterable<Element>, keyedBy: string}} Rows Rows must be a live collection, and keyedBy an attribute. */
/** @typedef {{key: string, top: number}} Place */

/**
 * The first row in sight, and where it is on the screen.
 * @param {Rows} list
 * @returns {Place | undefined}
 */
export function placeAmong({ scroller, rows, keyedBy }) {
  const edge = Math.max(scroller.getBoundingClientRect().top, 0);
  const row = [...rows].find((each) => each.getBoundingClientRect().bottom > edge);
  return row && { key: row.getAttribute(keyedBy) ?? '', top: row.getBoundingClientRect().top };
}

/**
 * Scrolls a row back to where it was, if it is still there.
 * @param {Rows} list
 * @param {Place | undefined} place
 */
export function returnTo({ scroller, rows, keyedBy }, place) {
  const row = place && [...rows].find((each) => each.getAttribute(keyedBy) === place.key);
  const moved = row ? row.getBoundingClientRect().top - place.top : 0;
  if (Math.abs(moved) >= 1) scroller.scrollBy(0, moved);
}

/**
 * Redraws a list without moving what is in sight.
 * @param {Rows} list
 * @param {() => void} redraw
 */
export function keepingPlace(list, redraw) {
  const place = placeAmong(list);
  redraw();
  returnTo(list, place);
}
