import { Composer, composerTypes } from '../forms/composer.js';
import { moveButton, openMoves, refreshOdds } from '../forms/move-form.js';
import { games } from '../games/games.js';
import { button, byId, fill, h, update } from '../lib/dom.js';
import { oneAtATime } from '../lib/time.js';
import { openCampaignPage, showTitle } from '../shell.js';
import { subjectLink } from '../views/codex-entry.js';
import { isShown } from '../views/entry.js';
import { Journal } from '../views/journal.js';
import { lineView } from '../views/line.js';
import { mapView } from '../views/map.js';
import { linkNames } from '../views/name-links.js';
import { prepGroup, preparedView, sideView } from '../views/prep.js';
import { Scroller } from '../views/scroller.js';
import { openSeats } from '../views/seats.js';
import { sheetList } from '../views/sheets.js';
import { actionCard, sceneCard } from '../views/stage.js';
import { setUpTabs } from '../views/tabs.js';
import { followThreads } from '../views/threads.js';
import { reporting } from '../views/toast.js';
import { unsent, unsentView } from '../views/waiting.js';
import { YourMove } from '../views/your-move.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Entry, Moment, Move, Place, Pole, Sheet } from '../types.js' */

const mapGroup = 'Map';

void openCampaignPage((campaign) => {
  const scroller = new Scroller();
  const journal = new Journal(campaign, byId('journal'), () => reporting(refresh)());
  const composer = new Composer(campaign, byId('composer'));
  const showTab = setUpTabs();
  const yourMove = new YourMove(campaign, byId('urgent'));
  linkNames(campaign);
  followThreads(campaign, byId('open-threads'));
  let seq = 0;
  const showUnsent = () =>
    update(byId('unsent'), unsent(campaign), () =>
      unsent(campaign).map((letter) => unsentView(campaign, letter, (...words) => composer.reuse(...words))),
    );
  let shown = '';
  campaign.addEventListener('status', () => {
    const waiting = JSON.stringify(unsent(campaign));
    if (waiting === shown) return;
    shown = waiting;
    scroller.around(() => {
      showUnsent();
      yourMove.draw();
    }, true);
  });
  const refresh = oneAtATime(async () => {
    // The two answers may be of different moments, but each is at least this late.
    const known = campaign.seq;
    const [moment, showEntries] = await Promise.all([
      /** @type {Promise<Moment>} */ (campaign.api.get('/moment')),
      journal.catchUp(() => scroller.isFollowing),
    ]);
    scroller.around(() => {
      showEntries();
      show(campaign, moment, yourMove, () => byId('main').dataset.pane === 'moves' && showTab('journal'));
      composer.show(
        moment.moves.filter((move) => !move.subject),
        moment.characters.map((sheet) => sheet.name),
      );
    }, known > seq);
    seq = known;
  });
  campaign.onChange((events) => {
    // A command's own events come twice: in its receipt, and on the feed.
    const mayRewrite = journal.notice(events);
    if (mayRewrite || campaign.seq > seq) void reporting(refresh)();
  });
  campaign.addEventListener('sent', () => (scroller.isFollowing = true));
  return refresh();
});

/**
 * @param {Campaign} campaign
 * @param {Moment} moment
 * @param {YourMove} yourMove
 * @param {() => void} toJournal
 */
function show(campaign, moment, yourMove, toJournal) {
  const { title, closed, scene, characters, map, prep } = moment;
  const placed = moment.moves.filter((move) => games.some((game) => game.places?.(move)));
  const moves = moment.moves.filter((move) => !placed.includes(move));
  const play = { campaign, moves: placed };
  if (JSON.stringify(scene.conflict) !== JSON.stringify(campaign.scene?.conflict)) refreshOdds();
  campaign.map = map;
  campaign.scene = scene;
  showTitle(title);
  const urgent = moves.filter((move) => move.urgent);
  const calm = moves.filter((move) => !move.urgent && (move.subject || !composerTypes.includes(move.command.type)));
  const listed = calm
    .filter((move) => !move.subject && move.group !== mapGroup)
    .sort((a, b) => Number(b.group === prepGroup) - Number(a.group === prepGroup));
  const onMap = calm.filter((move) => move.group === mapGroup);
  const onSheets = calm.filter((move) => move.subject);
  const isNew = campaign.isGM && !scene.id;
  const invite = () => button('Invite players', () => openSeats(campaign), { 'data-key': 'invite' });
  const tools = games.flatMap((game) => game.tools?.(scene, listed) ?? []);
  const isHurried = games.some((game) => game.isHurried?.(scene));
  /** @param {Move} move */
  const offer = (move) => {
    if (move.group === prepGroup) return preparedView(campaign, move, moment, toJournal);
    return tools.some((tool) => tool.replaces === move.command.type) ? null : moveButton(campaign, move, toJournal);
  };

  update(byId('scene'), [scene, closed, placed, prep?.sides], () => [
    closed && h('p', { class: 'banner' }, 'This campaign is closed.'),
    sceneCard(scene, play),
    scene.open && sideView(campaign, '', prep?.sides[scene.id ?? '']),
  ]);
  update(byId('strip'), [title, scene.title, scene.open], () => (scene.open && scene.title) || title);
  update(byId('action'), [scene, characters, placed], () => actionCard(scene, characters, play));
  yourMove.show(urgent, isHurried, isNew ? invite : undefined);
  byId('tab-journal').classList.toggle('calling', urgent.length > 0);
  update(byId('moves'), [listed, tools, prep?.waiting], () => {
    const groups = new Map(
      [...new Set(listed.map((move) => move.group))].map((group) => [group, listed.filter((move) => move.group === group).map(offer)]),
    );
    /** @type {(group: string, element: HTMLElement) => unknown} */
    const add = (group, element) => groups.set(group, [/** @type {HTMLButtonElement} */ (element), ...(groups.get(group) ?? [])]);
    for (const tool of tools)
      add(
        tool.group,
        button(tool.label, () => tool.open(campaign), { 'data-key': tool.key }),
      );
    if (campaign.isGM) add('Table', invite());
    return [...groups].map(([group, buttons]) =>
      h('section', { 'aria-label': group }, h('h3', { class: 'kicker' }, group), h('div', { class: 'moves row' }, buttons)),
    );
  });
  update(byId('sheets'), [characters, moment.omitted, onSheets, placed, prep?.sides], () =>
    sheetList(campaign, moment, {
      actions: (sheet) => [
        ...games.flatMap((game) => game.controls?.(sheet, play)),
        sideView(campaign, sheet.id, prep?.sides[sheet.id]),
        ...sheetActions(
          campaign,
          sheet,
          onSheets.filter((move) => move.subject === sheet.id),
        ),
      ],
    }),
  );
  update(byId('map'), [map, onMap, scene.where], () => [
    mapView(map, { here: scene.open ? scene.where : undefined, onPick: (mark) => openMark(campaign, mark) }),
    h(
      'div',
      { class: 'moves row' },
      onMap.map((move) => moveButton(campaign, move)),
    ),
  ]);
}

/**
 * @param {Campaign} campaign
 * @param {Sheet} sheet
 * @param {Move[]} moves
 */
function sheetActions(campaign, sheet, moves) {
  return [
    moves.length > 0 &&
      h(
        'div',
        { class: 'moves row' },
        moves.map((move) => moveButton(campaign, move)),
      ),
    button('⋯', () => openCharacter(campaign, sheet), {
      class: 'quiet sheet-menu',
      'aria-label': `Options for ${sheet.name}`,
      'data-key': `sheet:${sheet.id}`,
    }),
  ];
}

/**
 * @param {Campaign} campaign
 * @param {Sheet} sheet
 */
function openCharacter(campaign, sheet) {
  const history = h('ul', { class: 'plain' });
  const replay = h('a', { href: `${campaign.momentAddress(campaign.seq)}&character=${sheet.id}` }, `Follow ${sheet.name} in the replay`);
  const codex = subjectLink(campaign, sheet.id, `Look ${sheet.name} up in the codex`, { kind: '' });
  openMoves(campaign, sheet.name, { subject: sheet.id }, null, [h('h3', {}, 'Lately'), history, replay, codex]);
  void reporting(async () => {
    /** @type {{entries: Entry[]}} */
    const { entries } = await campaign.api.get('/entries', { character: sheet.id, before: campaign.seq + 1, limit: 12 });
    fill(
      history,
      entries
        .filter(isShown)
        .reverse()
        .map((entry) => h('li', {}, lineView(campaign, entry))),
    );
  })();
}

/**
 * @param {Campaign} campaign
 * @param {Pole | Place} mark
 */
function openMark(campaign, mark) {
  const [name, about] = 'trait' in mark ? [mark.trait, 'A pole of the map.'] : [mark.name, mark.about];
  openMoves(campaign, name, { subject: mark.id }, about && h('p', { class: 'lead' }, about), null);
}
