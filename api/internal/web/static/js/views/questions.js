// The story's questions for this seat, one at a time, above the book.
import { moveForm, sendAtOnce } from '../forms/move-form.js';
import { button, byId, fold, h, update } from '../lib/dom.js';
import { keepingPlace } from '../lib/place.js';
import { recall, remember } from '../lib/store.js';
import { oneAtATime } from '../lib/time.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { OnSent } from '../forms/move-form.js' */
/** @import { Command, Question, Questions } from '../types.js' */

// They all go in the address of each request.
const mostLeft = 150;

/**
 * Keeps the page's questions. The function returned is called whenever the book is drawn, with its session or "" for all.
 * @param {Campaign} campaign
 * @returns {(session: string) => void}
 */
export function askTheTable(campaign) {
  if (campaign.seat.role === 'spectator') return () => {};
  const panel = byId('questions');
  const paragraphs = { scroller: document.documentElement, rows: document.getElementsByClassName('paragraph'), keyedBy: 'id' };
  const [leftName, foldedName] = [campaign.storeName('questions/left'), campaign.storeName('questions/folded')];
  const left = () => recall(leftName, /** @type {string[]} */ ([]));
  /** @type {Questions | undefined} */
  let asked;
  /** @type {{id: string, seq?: number, isLeft?: boolean} | undefined} What was last done with a question. */
  let done;
  let [session, chosen] = ['', ''];
  // During play there is nothing to show, so the server is not asked again until a session may have ended.
  let mayHaveEnded = false;

  const refresh = reporting(
    oneAtATime(async () => {
      mayHaveEnded = false;
      asked = await campaign.api.get('/questions', { session, skip: left() });
      draw();
    }),
  );

  /** @param {Question} question */
  function isOpen({ id, command }) {
    const isOnItsWay = campaign.outbox.letters.some((letter) => letter.late && isAnswerTo(command, letter.command));
    return !isOnItsWay && !left().includes(id);
  }

  /**
   * Drops questions at once, since the next list may be slow to come.
   * @param {(question: Question) => unknown} isAnswered
   */
  function drop(isAnswered) {
    if (asked) asked.questions = asked.questions.filter((question) => !isAnswered(question));
    draw();
  }

  function draw() {
    const isQuiet = !asked || asked.playing || asked.locked;
    const open = asked?.questions.filter(isOpen) ?? [];
    // What is being answered stays, however the others' answers change the order.
    const current = open.find(({ id }) => id === chosen) ?? open.find(({ seat }) => seat === campaign.seat.id) ?? open[0];
    chosen = current?.id ?? '';
    const redraw = () => {
      panel.hidden = isQuiet || (!current && !done);
      update(panel, [panel.hidden, open, chosen, done], () => !panel.hidden && panelView(open, current));
    };
    if (scrollY > 0 && panel.getBoundingClientRect().bottom <= 0) keepingPlace(paragraphs, redraw);
    else redraw();
  }

  /**
   * @param {Question[]} open
   * @param {Question | undefined} current
   */
  function panelView(open, current) {
    const others = open.filter((question) => question !== current);
    const count = open.length === 1 ? 'one question' : `${open.length || 'no more'} questions`;
    const number = asked?.session;
    /** @type {HTMLDetailsElement} */
    const whole = h(
      'details',
      { open: recall(foldedName, 0) !== number, ontoggle: () => remember(foldedName, whole.open ? null : number) },
      h('summary', { 'data-key': 'questions' }, h('b', {}, 'Ask the table'), ` Session ${number}: ${count}`),
      h('p', { class: 'hint', role: 'status' }, doneView()),
      current && questionView(current),
      others.length > 0 && fold(`${others.length} more`, () => h('ul', { class: 'plain' }, others.map(otherView)), 'other questions'),
    );
    return whole;
  }

  /** @returns {Child} */
  function doneView() {
    if (!done) return null;
    const { id, seq, isLeft } = done;
    if (isLeft) return ['Left as it is. ', button('Bring it back', () => leave(id, false), { class: 'link' })];
    const show = () => document.getElementById(`p${seq}-${seq}`)?.scrollIntoView({ block: 'center' });
    return ['The story has your answer. ', seq ? button('See it', show, { class: 'link' }) : null];
  }

  /**
   * @param {string} id
   * @param {boolean} isLeft
   */
  function leave(id, isLeft) {
    const others = left().filter((other) => other !== id);
    remember(leftName, isLeft ? [...others, id].slice(-mostLeft) : others);
    done = isLeft ? { id, isLeft } : undefined;
    if (isLeft) draw();
    else chosen = id;
    void refresh();
  }

  /** @param {Question} question */
  function questionView(question) {
    /** @type {OnSent} */
    const onSent = (receipt) => {
      if (receipt) done = { id: question.id, seq: question.choices ? undefined : receipt.seq };
      drop(({ id }) => id === question.id);
    };
    const skip = button('Leave it', () => leave(question.id, true), { class: 'quiet', 'data-key': 'leave it' });
    return h(
      'div',
      { class: 'question' },
      campaign.isGM && h('p', { class: 'kicker' }, whose(question)),
      question.choices ? choicesView(campaign, question, skip, onSent) : lineView(campaign, question, skip, onSent),
      question.passage && fold('What the story has now', () => h('blockquote', { dir: 'auto' }, question.passage), question.id),
    );
  }

  /** @param {Question} question */
  function otherView(question) {
    const choose = () => {
      chosen = question.id;
      draw();
      panel.querySelector('.question')?.scrollIntoView({ block: 'nearest' });
    };
    return h('li', {}, campaign.isGM && h('p', { class: 'kicker' }, whose(question)), button(question.text, choose, { class: 'link' }));
  }

  /** @type {(question: Question) => string} */
  const whose = ({ seat, seat_name: name }) => `For ${seat === campaign.seat.id ? 'you' : name}`;

  campaign.onChange((events) => {
    mayHaveEnded ||= !events || events.some(({ type }) => ['session.ended', 'command.retracted'].includes(type));
    drop(({ command }) => command.answers && events?.some(({ data }) => data?.answers === command.answers));
  });
  campaign.addEventListener('status', draw);
  return (reading) => {
    if (reading !== session) done = undefined;
    session = reading;
    if (!asked?.playing || mayHaveEnded) void refresh();
  };
}

/**
 * @param {Command} wanted A question's command.
 * @param {Command} sent
 */
function isAnswerTo(wanted, sent) {
  return Object.entries(wanted).every(([name, value]) => sent[name] === value);
}

/**
 * @param {Campaign} campaign
 * @param {Question} question
 * @param {HTMLElement} skip
 * @param {OnSent} onSent
 */
function choicesView(campaign, { text, command, field, choices = [] }, skip, onSent) {
  /** @param {string} choice */
  const answer = (choice) => sendAtOnce(campaign, { command: { ...command, [field]: choice }, label: `Answer “${choice}”` }, onSent);
  const buttons = choices.map((choice) => button(choice, () => answer(choice), { 'data-key': choice }));
  return [h('p', { class: 'asked' }, text), h('div', { class: 'moves row' }, buttons, skip)];
}

/**
 * @param {Campaign} campaign
 * @param {Question} question
 * @param {HTMLElement} skip
 * @param {OnSent} onSent
 */
function lineView(campaign, { text, command, field, draft }, skip, onSent) {
  const hint = 'One line, as the story should tell it';
  const form = moveForm(
    campaign,
    {
      label: 'Answer',
      group: 'Story',
      command,
      fields: [{ name: field, label: text, kind: 'text', required: true, default: draft, hint }],
    },
    onSent,
  );
  form.querySelector('.send .primary')?.before(skip);
  // The box wraps, so that a phone shows all of a note, but it is for one line.
  form.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || !(event.target instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    form.requestSubmit();
  });
  return form;
}
