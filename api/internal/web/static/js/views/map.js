import { h } from '../lib/dom.js';

/** @import { Place, Point, Pole, WorldMap } from '../types.js' */

/**
 * @template {HTMLElement} Placed
 * @param {Placed} element
 * @param {Point} point
 */
function at(element, { x, y }) {
  element.style.left = `${x}%`;
  element.style.top = `${y}%`;
  return element;
}

/**
 * @param {WorldMap} map
 * @param {{before?: WorldMap, here?: string, onPick?: (mark: Pole | Place) => void}} [options]
 */
export function mapView(map, { before, here, onPick } = {}) {
  const earlier = before && new Set([...before.poles, ...before.places].map((mark) => JSON.stringify(mark)));
  const taken = [...map.poles, ...map.places].map(({ x, y }) => ({ left: x - 1, right: x + 1, y }));
  const marks = [...map.poles, ...map.places].map((mark) => {
    const isPole = 'trait' in mark;
    const name = isPole ? mark.trait : mark.name;
    const classes = [
      'mark',
      labelSpot(mark, name, taken),
      isPole ? 'pole' : 'place',
      earlier && !earlier.has(JSON.stringify(mark)) && 'changed',
      !isPole && name === here && 'here',
    ];
    const attributes = { class: classes.filter(Boolean).join(' '), 'data-key': mark.id, title: isPole ? undefined : mark.about };
    const label = [h('span', { class: 'name' }, name), h('span', { class: 'unseen' }, `, a ${isPole ? 'pole' : 'place'} ${bearing(mark)}`)];
    return at(
      onPick ? h('button', { ...attributes, type: 'button', onclick: () => onPick(mark) }, label) : h('span', attributes, label),
      mark,
    );
  });
  const glows = map.poles.map((pole) => at(h('span', { class: 'glow' }), pole));
  return h(
    'div',
    { class: 'map', role: 'group', 'aria-label': 'Map' },
    glows,
    marks,
    marks.length === 0 && h('p', { class: 'blank' }, 'Uncharted'),
  );
}

/**
 * Finds the side of its point on which a label covers least, and takes that room.
 * @param {Point} point
 * @param {string} label
 * @param {{left: number, right: number, y: number}[]} taken In hundredths of a phone-sized map.
 * @returns {string} Its classes.
 */
function labelSpot({ x, y }, label, taken) {
  const width = Math.min(label.length * 2.2, 44);
  const spots = Object.entries({ '': 0, high: -3.5, low: 3.5 }).flatMap(([height, rise]) => [
    { classes: height, left: x + 3, right: x + 3 + width, y: y + rise },
    { classes: `leftward ${height}`, left: x - 3 - width, right: x - 3, y: y + rise },
  ]);
  const costs = spots.map((spot) => {
    const isOffMap = spot.left < 0 || spot.right > 100 || spot.y < 2 || spot.y > 98;
    return isOffMap
      ? Infinity
      : taken.filter((other) => other.left < spot.right && spot.left < other.right && Math.abs(other.y - spot.y) < 5).length;
  });
  const best = spots[costs.indexOf(Math.min(...costs))];
  taken.push(best);
  return best.classes;
}

/** @param {Point} point */
function bearing({ x, y }) {
  const parts = [y < 34 && 'north', y > 66 && 'south', x < 34 && 'west', x > 66 && 'east'].filter(Boolean);
  return `in the ${parts.join('-') || 'middle'}`;
}

/**
 * Asks for a spot: by a tap on the map, or by two sliders for those who use a keyboard.
 * @param {WorldMap | undefined} map
 * @param {Point | undefined} start
 * @param {(point: Point) => void} onPoint
 */
export function mapPicker(map, start, onPoint) {
  const view = mapView(map ?? { poles: [], places: [] });
  const pin = at(h('span', { class: 'pin', hidden: !start }), start ?? { x: 50, y: 50 });
  const [across, down] = [start?.x, start?.y].map((value) =>
    h('input', { type: 'range', min: 0, max: 100, value: value ?? 50, oninput: report }),
  );
  function report() {
    const point = { x: across.valueAsNumber, y: down.valueAsNumber };
    at(pin, point).hidden = false;
    onPoint(point);
  }
  view.append(pin);
  view.classList.add('picking');
  view.addEventListener('click', (event) => {
    const box = view.getBoundingClientRect();
    across.valueAsNumber = Math.round(((event.clientX - box.left) / box.width) * 100);
    down.valueAsNumber = Math.round(((event.clientY - box.top) / box.height) * 100);
    report();
  });
  return [view, h('div', { class: 'sliders' }, h('label', {}, 'West to east', across), h('label', {}, 'North to south', down))];
}
