import { askGames, games } from '../games/games.js';
import { button, fill, fold, h } from '../lib/dom.js';
import { dieShape } from './dice.js';
import { counter, item } from './facts.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Fact } from './facts.js' */
/** @import { Moment, Sheet } from '../types.js' */

/**
 * @typedef {object} SheetOptions
 * @property {Sheet[]} [before] The sheets to show changes from.
 * @property {(sheet: Sheet) => Child} [actions]
 */

/**
 * Everyone's sheets: the viewer's own, the party's, its allies' and the scene's, with the rest folded away.
 * @param {Campaign} campaign
 * @param {Moment} moment
 * @param {SheetOptions} options
 */
export function sheetList(campaign, { characters, omitted, seq, scene }, options) {
  if (characters.length === 0) return h('p', { class: 'empty' }, 'Nobody has a sheet yet.');
  const earlier = options.before && new Map(options.before.map((sheet) => [sheet.id, sheet]));
  /** @param {Sheet} sheet */
  const rank = (sheet) => (sheet.seat === campaign.seat.id && !campaign.isGM ? 0 : isOfParty(sheet) ? 1 : sheet.side === 'allies' ? 2 : 3);
  /** @param {Sheet} sheet */
  const isOnstage = (sheet) =>
    (earlier && summary(earlier.get(sheet.id)) !== summary(sheet)) ||
    sheet.in_scene ||
    games.some((game) => game.features?.(scene, sheet)) ||
    (!sheet.status && (rank(sheet) < 3 || characters.length <= 6));
  /** @param {Sheet} sheet */
  const card = (sheet) => sheetCard(sheet, earlier && (earlier.get(sheet.id) ?? null), rank(sheet) === 0, options);
  const offstage = characters.filter((sheet) => !isOnstage(sheet)).reverse();
  const rest = h('div');
  const showRest = reporting(async () => {
    /** @type {Sheet[]} */
    const all = (await campaign.api.get('/characters', { at: options.before && seq })).characters;
    const shown = new Set(characters.map((sheet) => sheet.id));
    fill(
      rest,
      all
        .filter((sheet) => !shown.has(sheet.id))
        .reverse()
        .map((sheet) => fold(sheet.name, () => sheetCard(sheet, undefined, false, options), sheet.id)),
    );
  });
  fill(rest, omitted > 0 && button(`${omitted} from longer ago`, showRest, { class: 'earlier' }));
  return [
    games.map((game) => game.aboveSheets?.()),
    characters
      .filter(isOnstage)
      .sort((a, b) => rank(a) - rank(b) || Number(a.out) - Number(b.out))
      .map(card),
    offstage.length + omitted > 0 && fold(`Not in the scene (${offstage.length + omitted})`, () => [offstage.map(card), rest], 'offstage'),
  ];
}

/** @param {Sheet} sheet */
export function isOfParty({ side, kind, seat }) {
  return side ? side === 'party' : Boolean(seat) || games.some((game) => game.heroKind === kind);
}

/**
 * Says in a few words each what differs between two moments.
 * @param {Sheet[]} before
 * @param {Sheet[]} after
 */
export function changesBetween(before, after) {
  const earlier = new Map(before.map((sheet) => [sheet.id, sheet]));
  return after.flatMap((sheet) => {
    const old = earlier.get(sheet.id);
    if (!old || summary(old) === summary(sheet)) return [];
    const [was, facts] = [factsOf(old), factsOf(sheet)];
    const changes = [
      ...facts.map((fact) => {
        const prior = was.find((each) => each.key === fact.key);
        return prior
          ? prior.value !== fact.value && `${fact.label} ${prior.value} → ${fact.value}`
          : `+ ${fact.label} ${fact.value ?? ''}`.trim();
      }),
      ...was.filter((fact) => !facts.some((each) => each.key === fact.key)).map((fact) => `− ${fact.label}`),
      standing(old) !== standing(sheet) && (standing(sheet) || 'back'),
    ].filter(Boolean);
    return changes.length ? [`${sheet.name}: ${changes.join(', ')}`] : [];
  });
}

/** @param {Sheet} sheet */
function factsOf(sheet) {
  const own = games.flatMap((game) => game.facts(sheet)).filter((fact) => typeof fact === 'object');
  const counters = Object.entries(sheet.counters ?? {}).map(([name, value]) => counter(name, value));
  return [
    ...counters.filter(({ key }) => !own.some((fact) => fact.key === key)),
    ...own,
    ...(sheet.notes ?? []).map((note) => item('Notes', note.id, note.text)),
  ];
}

/** @param {Sheet | undefined} sheet */
function summary(sheet) {
  return sheet && JSON.stringify([factsOf(sheet), standing(sheet)]);
}

/** @param {Sheet} sheet */
function standing(sheet) {
  return sheet.status || askGames((game) => game.standing?.(sheet)) || (sheet.out ? 'out' : '');
}

/**
 * @param {Sheet} sheet
 * @param {Sheet | null | undefined} before Null for a sheet that is new.
 * @param {boolean} isMine
 * @param {SheetOptions} options
 */
function sheetCard(sheet, before, isMine, options) {
  const facts = factsOf(sheet);
  const was = before ? new Map(factsOf(before).map((fact) => [fact.key, fact])) : null;
  const gone = [...(was?.values() ?? [])].filter((old) => !facts.some((fact) => fact.key === old.key));
  const all = [...facts, ...gone];
  const actions = [options.actions?.(sheet)].flat(2);
  const controls = new Map(
    actions.flatMap((node) => (node instanceof HTMLElement && node.dataset.part ? [[node.dataset.part, node]] : [])),
  );
  const parts = [...new Set(all.map((fact) => fact.part))].map((part) => {
    if (controls.has(part)) return controls.get(part);
    const items = all.filter((fact) => fact.part === part).map((fact) => factView(fact, was, gone.includes(fact)));
    const isList = part !== part.toLowerCase();
    return [isList && h('h4', {}, part), h('ul', { class: isList ? `list ${part.toLowerCase()}` : `grid-of-${part}` }, items)];
  });
  const kind = askGames((game) => game.caption(sheet)) ?? [sheet.kind];
  const state = standing(sheet);
  return h(
    'article',
    { class: ['sheet', sheet.kind, state && 'out', before === null && 'changed'].filter(Boolean).join(' '), 'aria-label': sheet.name },
    h(
      'p',
      { class: 'kicker' },
      kind.filter(Boolean).join(' '),
      sheet.side && ` · ${sheet.side}`,
      isMine && ' · yours',
      state && h('span', { class: `tag bad ${before && standing(before) !== state ? 'changed' : ''}` }, state),
    ),
    h('h3', {}, sheet.name),
    sheet.merged && h('p', { class: 'about' }, `Also ${sheet.merged.join(', ')}`),
    sheet.about && h('p', { class: 'about' }, sheet.about),
    sheet.wants && h('p', { class: 'about' }, `Wants ${sheet.wants}`),
    parts,
    actions.filter((node) => !parts.includes(/** @type {HTMLElement} */ (node))),
  );
}

/**
 * @param {Fact} fact
 * @param {Map<string, Fact> | null} was
 * @param {boolean} isGone
 */
function factView(fact, was, isGone) {
  const old = was?.get(fact.key);
  const changed = was && (isGone || JSON.stringify(old) !== JSON.stringify(fact));
  const value = fact.value !== undefined && h('b', {}, old && old.value !== fact.value && [h('del', {}, old.value), ' '], fact.value);
  const label = h(isGone ? 'del' : 'span', {}, fact.label);
  return h(
    'li',
    { class: changed && 'changed' },
    fact.die && dieShape(fact.die),
    label,
    ' ',
    value,
    changed && h('span', { class: 'unseen' }, isGone ? ' (gone)' : ' (changed)'),
  );
}
