import { makeMove, moveButton } from '../forms/move-form.js';
import { Bookmark } from '../lib/bookmark.js';
import { button, byId, fill, h, labelledMenu, update } from '../lib/dom.js';
import { recall, remember } from '../lib/store.js';
import { atLeisure, oneAtATime } from '../lib/time.js';
import { directionOf } from '../lib/words.js';
import { openCampaignPage } from '../shell.js';
import { additionsAfter, summaryMove } from '../views/additions.js';
import { bookChoice } from '../views/book-choice.js';
import { openDialog } from '../views/dialog.js';
import { mapView } from '../views/map.js';
import { linkNames } from '../views/name-links.js';
import { askTheTable } from '../views/questions.js';
import { recapButton } from '../views/recap.js';
import { openRetelling } from '../views/retelling.js';
import { retoldCredit } from '../views/retold-credit.js';
import { sessionField, sessionName } from '../views/timeline.js';
import { reporting, toast } from '../views/toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Telling } from '../views/retold-credit.js' */
/** @import { Book, BookEntry, Move, Paragraph, Session } from '../types.js' */

// A longer campaign is read a chapter at a time.
const shortCampaign = 3000;
const mostAtOnce = 600;
/** @type {Telling} It is not remembered, so that a reader comes back to the book as the table has it. */
const telling = { isNarrator: false, turn() {} };
const tellingAsked = () => (telling.isNarrator ? 'narrator' : undefined);

void openCampaignPage(async (campaign) => {
  const settingsName = campaign.storeName('story');
  /** @type {Record<string, string>} */
  const settings = recall(settingsName, {});
  /** @type {{sessions: Session[]}} */
  const { sessions } = await campaign.api.get('/outline', { scenes: false });
  const isLong = campaign.seq - campaign.first >= shortCampaign && sessions.length > 0;
  const bookmark = new Bookmark();
  const asked = () => campaign.asked().get('session') ?? '';
  /** @type {(number: string | number) => string} */
  const addressOf = (number) => campaign.address(`story${number && `?session=${number}`}`);
  /** @type {(number: string | number) => Promise<Book>} */
  const read = (number) => campaign.api.get('/story', { ...settings, session: number, format: 'json', telling: tellingAsked() });
  const askAbout = askTheTable(campaign);
  linkNames(campaign);
  let seq = 0;

  /** A session that has just begun, or held only table talk, has nothing to read. */
  async function readLatest() {
    for (let number = sessions[sessions.length - 1].number; ; number--) {
      const book = await read(number);
      if (book.paragraphs.length === 0 && number > sessions[0].number) continue;
      if (!asked()) campaign.showAddress(addressOf(number));
      return { book, session: String(number) };
    }
  }

  const refresh = oneAtATime(async () => {
    seq = campaign.seq;
    const wanted = asked();
    const { book, session } = isLong && !wanted ? await readLatest() : { book: await read(wanted), session: wanted };
    if (session !== asked()) return;
    reading.select.value = session;
    const turns = session && chapterTurns(sessions, Number(session), turnTo);
    bookmark.around(() => update(byId('book'), [book, session], () => bookView(campaign, book, bookmark, turns)));
    askAbout(session);
  });

  /** @param {string | number} number */
  function turnTo(number) {
    bookmark.save();
    campaign.showAddress(addressOf(number), 'pushState');
    turned();
  }

  function turned() {
    bookmark.open();
    void reporting(refresh)();
  }
  addEventListener('popstate', turned);
  telling.turn = () => {
    telling.isNarrator = !telling.isNarrator;
    void reporting(refresh)();
  };

  /** @type {[string, string][]} */
  const chapters = sessions.map((each) => [String(each.number), sessionName(each)]);
  /** @type {[string, string][]} */
  const whole = isLong ? [] : [['', 'The whole book']];
  function changed() {
    remember(settingsName, settings);
    void reporting(refresh)();
  }
  const tools = bookChoice(campaign, settings, { telling: tellingAsked, changed });
  const reading = labelledMenu('Reading', [...whole, ...chapters], asked(), turnTo);
  const marking = button("Mark a session's lines", () => makeMove(campaign, markMove(sessions, Number(asked()))));
  const summing = button('Sum up a session', () => makeMove(campaign, summaryMove(sessions, Number(asked()))));
  const retelling = button('Retell a session', () => openRetelling(campaign, sessions, Number(asked())));
  const mayEdit = sessions.length > 0 && campaign.seat.role !== 'spectator';
  fill(
    byId('shelf'),
    chapters.length > 1 && reading.label,
    tools,
    h('div', { class: 'row' }, recapButton(campaign, asked), mayEdit && [summing, retelling, campaign.isGM && marking]),
  );
  const keepUp = reporting(atLeisure(refresh));
  campaign.onChange(() => campaign.seq !== seq && keepUp());
  await refresh();
});

/**
 * @param {Session[]} sessions
 * @param {number} reading The session that is being read, or 0.
 * @returns {Move}
 */
function markMove(sessions, reading) {
  const ways = [
    { value: true, label: 'Table talk' },
    { value: false, label: 'In the story' },
  ];
  return {
    label: "Mark a session's lines",
    group: 'Story',
    hint: 'This marks the speech and narration so far. It all stays in the journal, and this can be undone.',
    command: { type: 'entries.mark' },
    fields: [
      sessionField(sessions, reading || undefined),
      { name: 'ooc', label: 'They are', kind: 'choice', required: true, options: ways },
    ],
  };
}

/**
 * @param {Session[]} sessions
 * @param {number} reading
 * @param {(number: number) => void} turnTo
 */
function chapterTurns(sessions, reading, turnTo) {
  const turns = sessions
    .filter(({ number }) => Math.abs(number - reading) === 1)
    .map((each) => button(sessionName(each), () => turnTo(each.number), { class: each.number < reading ? 'previous' : 'next' }));
  return h('nav', { class: 'turns', 'aria-label': 'Other sessions' }, turns);
}

/**
 * @param {Campaign} campaign
 * @param {Book} book
 * @param {Bookmark} bookmark
 * @param {HTMLElement | ''} turns The ways to other sessions, if this is only one.
 * @returns {Child}
 */
function bookView(campaign, book, bookmark, turns) {
  /** @type {(from: number, to: number) => Child} */
  const run = (from, to) => {
    /** @type {HTMLElement} */
    const rest = h(
      'div',
      {},
      button('Read on', () => fill(rest, run(to, (bookmark.unfolded = to + mostAtOnce))), { class: 'earlier' }),
    );
    return [
      ...book.paragraphs.slice(from, to).flatMap((paragraph, i) => passage(campaign, book, paragraph, book.paragraphs[from + i - 1])),
      to < book.paragraphs.length && rest,
    ];
  };
  const untold = turns ? 'Nothing in this session is part of the story yet.' : 'There is no story yet. It is written as you play.';
  const map = {
    poles: book.map.poles.map((pole) => ({ ...pole, id: pole.name, trait: pole.name })),
    places: book.map.places.map((place) => ({ ...place, id: place.name, about: place.text })),
  };
  return [
    h(
      'header',
      {},
      h('h2', {}, book.title),
      book.paragraphs.length > 0 && book.subtitle && h('p', {}, book.subtitle),
      book.paragraphs.length > 0 &&
        h(
          'p',
          { class: 'hint' },
          `Tap a paragraph to see its moment${campaign.seat.role === 'spectator' ? '' : ', to rewrite it, or to add after it'}.`,
        ),
    ),
    ...cutsAfter(campaign, book, ''),
    book.paragraphs.length ? h('div', {}, run(0, bookmark.unfolded || mostAtOnce)) : h('p', { class: 'empty' }, untold),
    turns,
    backMatter('The cast', book.cast),
    backMatter('Lore', book.lore),
    map.poles.length + map.places.length > 0 && h('section', {}, h('h3', {}, 'The map'), mapView(map)),
  ];
}

/**
 * A paragraph, after any headings that it begins.
 * @param {Campaign} campaign
 * @param {Book} book
 * @param {Paragraph} paragraph
 * @param {Paragraph | undefined} previous
 */
function passage(campaign, book, paragraph, previous) {
  const chapter = book.chapters[paragraph.chapter];
  const opensChapter = paragraph.chapter !== previous?.chapter;
  const opensScene = opensChapter || paragraph.scene !== previous?.scene;
  const title = chapter.scenes[paragraph.scene];
  const open = () => openParagraph(campaign, paragraph);
  const classes = [
    'paragraph',
    paragraph.kind,
    opensScene && 'first',
    opensChapter && 'opening',
    paragraph.secret && 'secret',
    paragraph.rewrite && 'rewritten',
  ];
  return [
    opensChapter &&
      (chapter.label || chapter.title) &&
      h('div', { class: 'chapter' }, h('p', { class: 'kicker' }, chapter.label), h('h3', {}, chapter.title)),
    opensChapter && retoldCredit(campaign, chapter, telling),
    opensScene && (title ? h('h4', {}, title) : !opensChapter && h('hr')),
    h(
      'p',
      {
        class: classes.filter(Boolean).join(' '),
        id: paragraph.id,
        'data-until': paragraph.events?.at(-1),
        dir: directionOf(paragraph.text),
        onclick: () => getSelection()?.isCollapsed !== false && open(),
      },
      paragraph.runs?.map((run, i) => (i % 2 ? h('em', { class: paragraph.jottings && 'jotting' }, run) : run)) ?? paragraph.text,
      h('button', { type: 'button', class: 'quiet pilcrow', 'aria-label': 'Options for this paragraph', 'data-key': paragraph.id }, '¶'),
    ),
    paragraph.note && h('p', { class: 'note' }, paragraph.note),
    ...cutsAfter(campaign, book, paragraph.id),
  ];
}

/**
 * @param {Campaign} campaign
 * @param {Book} book
 * @param {string} after A paragraph's id, or "" for the start.
 */
function cutsAfter(campaign, book, after) {
  const cuts = campaign.seat.role === 'spectator' ? [] : book.cuts.filter((cut) => cut.after === after);
  return cuts.map((cut) => {
    const restore = { label: 'Put it back', group: 'Story', command: { type: 'story.restore', paragraph: cut.id } };
    return h(
      'p',
      { class: 'note' },
      'A paragraph was cut here. ',
      button(restore.label, () => makeMove(campaign, restore), { class: 'link' }),
    );
  });
}

/**
 * @param {string} title
 * @param {BookEntry[]} entries
 */
function backMatter(title, entries) {
  return (
    entries.length > 0 &&
    h(
      'section',
      {},
      h('h3', {}, title),
      h(
        'dl',
        {},
        entries.map((entry) => [h('dt', {}, entry.name), h('dd', {}, entry.text)]),
      ),
    )
  );
}

/**
 * @param {Campaign} campaign
 * @param {Paragraph} paragraph
 */
function openParagraph(campaign, paragraph) {
  /** @type {(label: string, type: string, rest?: Partial<Move>) => Move} */
  const move = (label, type, rest) => ({ label, group: 'Story', command: { type, paragraph: paragraph.id }, ...rest });
  const rewrite = move('Rewrite', 'story.rewrite', {
    fields: [{ name: 'text', label: 'In your own words', kind: 'text', required: true, default: paragraph.text }],
  });
  const moves = [
    rewrite,
    move('Cut', 'story.cut', { confirm: true, hint: 'It leaves the story, and stays in the journal. It can be put back.' }),
    ...(paragraph.rewrite ? [move(paragraph.retold ? 'Give it back to its writer' : 'Give it back to the narrator', 'story.restore')] : []),
  ];
  const close = () => dialog.close();
  const edits =
    campaign.seat.role !== 'spectator' && /^(p\d+-\d+|end)$/.test(paragraph.id) && moves.map((each) => moveButton(campaign, each, close));
  // Its events may begin with earlier ones that it recalls, but its id says where it stands.
  // A retold one's id is that of the event that holds it.
  const range = paragraph.retold ? null : /^p(\d+)-(\d+)$/.exec(paragraph.id);
  const seq = Number(range?.[1] ?? paragraph.events?.[0]);
  const moment = seq > 0 && h('a', { class: 'button', href: campaign.momentAddress(seq), onclick: close }, 'See its moment');
  const last = Number(paragraph.retold ? paragraph.events.at(-1) : range?.[2]);
  const additions = edits && last > 0 && additionsAfter(campaign, last, close);
  function starred() {
    close();
    toast('The recap will keep this moment.');
  }
  const star = { label: 'Star', group: 'Story', command: { type: 'star', seq: last } };
  const starring = edits && last > 0 && paragraph.events.includes(last) && moveButton(campaign, star, starred);
  const dialog = openDialog(
    'This paragraph',
    h('p', {}, paragraph.text),
    h('div', { class: 'moves row' }, moment, edits, starring),
    additions,
  );
}
