import { fold, h, svg } from '../lib/dom.js';
import { count, dieName, words } from '../lib/words.js';

/** @import { DiceOwner, DiceReport, Finding, Histogram } from '../types.js' */

const [width, height, foot] = [240, 84, 17];
const mostCharts = 60;

/**
 * How often each face came up, against what a fair die would give.
 * @param {Histogram} histogram
 */
function chart({ counts, sides, n }) {
  const expected = n / counts.length;
  const scale =
    height /
    Math.max(
      counts.reduce((a, b) => Math.max(a, b), 0),
      expected * 1.3,
      1,
    );
  const step = width / counts.length;
  const lowest = sides < 0 ? -1 : 1;
  const labelEvery = Math.ceil(counts.length / 12);
  const bars = counts.map((times, i) => [
    svg(
      'rect',
      { x: (i + 0.12) * step, y: height - times * scale, width: 0.76 * step, height: times * scale },
      svg('title', {}, `${lowest + i}: ${count(times, 'time')}`),
    ),
    (i + 1) % labelEvery === 0 && svg('text', { x: (i + 0.5) * step, y: height + foot - 3 }, lowest + i),
  ]);
  const fair = height - expected * scale;
  const label = counts.length <= 20 ? counts.map((times, i) => `${lowest + i}: ${times}`).join(', ') : count(n, 'roll');
  return svg(
    'svg',
    { viewBox: `0 0 ${width} ${height + foot}`, role: 'img', 'aria-label': label },
    bars,
    svg('line', { x1: 0, x2: width, y1: fair, y2: fair }),
  );
}

/** @param {Finding} finding */
function verdictTag({ verdict }) {
  return h('span', { class: `tag ${verdict}` }, words(verdict));
}

/** @param {Histogram} histogram */
function figure(histogram) {
  const whose = histogram.grade ?? histogram.seat ?? histogram.character ?? (histogram.session ? `session ${histogram.session}` : '');
  return h(
    'figure',
    { class: `chart ${histogram.verdict}` },
    h('figcaption', {}, h('b', {}, dieName(histogram.sides)), ` ${whose} `, verdictTag(histogram)),
    histogram.counts?.length > 0 && chart(histogram),
    h('p', { class: 'hint' }, histogram.text),
  );
}

/**
 * @param {Histogram[]} histograms
 * @returns {HTMLElement}
 */
function figures(histograms) {
  const rest = histograms.slice(mostCharts);
  return h(
    'div',
    {},
    h('div', { class: 'charts' }, histograms.slice(0, mostCharts).map(figure)),
    rest.length > 0 && fold(`${rest.length} more`, () => figures(rest)),
  );
}

/** @param {Finding[]} rows */
function findings(rows) {
  return h(
    'ul',
    { class: 'plain findings' },
    rows.map((row) => h('li', {}, verdictTag(row), ' ', row.text)),
  );
}

/**
 * One person's dice of one kind. The charts are laid out for the reader's own and for any that are accused.
 * @param {DiceOwner} owner
 */
function ownerView(owner) {
  const streaks = owner.streaks.filter((streak) => streak.verdict === 'biased');
  const isAccused = owner.verdict === 'biased';
  const isShown = (/** @type {Histogram} */ { verdict }) => (isAccused ? verdict === 'biased' : owner.yours && verdict !== 'too_few');
  const [shown, rest] = [owner.dice.filter(isShown), owner.dice.filter((histogram) => !isShown(histogram))];
  return h(
    'section',
    { class: `owner ${owner.verdict}` },
    h('p', {}, owner.text),
    shown.length > 0 && figures(shown),
    isAccused && streaks.length > 0 && findings(streaks),
    rest.length > 0 && fold(rest.map((histogram) => dieName(histogram.sides)).join(', '), () => figures(rest), `owner:${owner.text}`),
  );
}

/** @param {DiceReport} report */
export function diceReport(report) {
  /** @type {[string, Histogram[]][]} */
  const cuts = [
    ['By grade', report.dice],
    ['By seat', report.by_seat],
    ['By character', report.by_character],
    ['By session', report.by_session],
  ];
  /** @type {[string, Finding[]][]} */
  const lists = [
    ['Luck', report.luck],
    ['Streaks', report.streaks],
  ];
  return [
    h('p', { class: 'lead' }, report.summary),
    report.owners.map(ownerView),
    report.by_size.length > 0 && [
      h('h3', { class: 'kicker' }, "Everyone's dice together"),
      figures(report.by_size),
      h('p', { class: 'hint' }, 'The dashed line is what a fair die would give.'),
    ],
    cuts.filter(([, histograms]) => histograms?.length).map(([title, histograms]) => fold(title, () => figures(histograms))),
    lists.filter(([, rows]) => rows?.length).map(([title, rows]) => fold(title, () => findings(rows))),
  ];
}
