import { fill, h } from '../lib/dom.js';
import { beatOf } from '../lib/outbox.js';
import { remember } from '../lib/store.js';
import { oneAtATime } from '../lib/time.js';
import { percent, reason } from '../lib/words.js';
import { openDialog } from '../views/dialog.js';
import { reporting, toast } from '../views/toast.js';
import { buildCommand } from './answers.js';
import { focusPool } from './faces.js';
import { draftedForm } from './form.js';
import { audienceView, diceOf, letterOf, withPrep } from './letters.js';
import { refusalView, remedied } from './refusal.js';

/** @import { Answers } from './answers.js' */
/** @import { Campaign } from '../campaign.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Letter } from '../lib/outbox.js' */
/** @import { Forecast, Move, Receipt } from '../types.js' */

/** @typedef {(receipt: Receipt | null) => void} OnSent The receipt is null if the command still waits. */

/**
 * Names a move's draft. It is the same after a live update or a reload, and another in the next conflict or round.
 * @param {Campaign} campaign
 * @param {Move} move
 */
export function draftName(campaign, { subject = '', command, during, fields }) {
  const beat = beatOf({ type: '', during }) ?? '';
  return campaign.storeName(`draft/${subject}${beat}/${JSON.stringify(command)}/${fields?.[0]?.label}`);
}

/**
 * The form for one move, with its odds if it has any.
 * @param {Campaign} campaign
 * @param {Move} offered
 * @param {OnSent} [onSent]
 */
export function moveForm(campaign, offered, onSent) {
  const move = withPrep(offered, campaign.isPreparing);
  const draft = draftName(campaign, move);
  const odds = h('output', { class: 'odds' });
  /** @type {Answers} */
  let latest = {};
  const showOdds = oneAtATime(async () => {
    const { command, faults } = buildCommand({ ...move, fields: move.fields?.filter((field) => field.kind !== 'faces') }, latest);
    /** @type {Forecast | null} */
    const forecast = faults.length ? null : await campaign.api.post('/odds', command).catch(() => null);
    fill(odds, forecast ? oddsInWords(forecast) : faults.length > 0 && h('small', {}, 'Pick dice for the odds'));
  });
  if (move.odds) odds.addEventListener('stale', showOdds);
  const form = draftedForm(move, {
    draft,
    aside: move.odds ? odds : undefined,
    aids: { map: campaign.map, inspire: (table) => campaign.inspire(table) },
    note: (command) => audienceView(campaign, move, command),
    onChoice(answers) {
      latest = answers;
      if (move.odds) void showOdds();
    },
    sendFirst: (command) => campaign.send({ command, label: `Before “${move.label}”` }),
    submit(command, answers) {
      if (offered.preparable) campaign.isPreparing = Boolean(command.unseen);
      // The form guards against a double tap itself, so the same again is meant.
      /** @type {Promise<Receipt | null>} */
      const sent = campaign.send({ ...letterOf(campaign, move, command, answers), repeatable: true }, () => form.isConnected);
      remember(draft, null);
      return sent.then(onSent);
    },
  });
  return form;
}

/** Asks again for the odds in every open form, as when another hero has chosen. */
export function refreshOdds() {
  for (const odds of document.querySelectorAll('.odds')) odds.dispatchEvent(new Event('stale'));
}

/** @param {Forecast} forecast */
function oddsInWords({ odds, side, assumed }) {
  // The server's odds are always the first side's.
  const isFirst = side === 'heroes';
  const notes = [
    isFirst && odds.achieve - odds.win > 0.005 && `${percent(odds.achieve)} for the intent`,
    assumed.length > 0 && `${assumed.length} yet to choose`,
  ];
  return [
    h('b', {}, `${percent(isFirst ? odds.win : 1 - odds.win - (odds.tie ?? 0))} to win`),
    h('small', {}, notes.filter(Boolean).join(', ')),
  ];
}

/**
 * Sends what has no form. A refusal that offers a way past it is shown in a dialog.
 * @param {Campaign} campaign
 * @param {Letter} letter
 * @param {OnSent} [onSent]
 */
export function sendAtOnce(campaign, letter, onSent) {
  campaign.send(letter).then(onSent, (error) => {
    if (!error.remedies) return toast(reason(error));
    const offers = refusalView(error, undefined, (remedy) => {
      const { first, again } = remedied(letter.command, remedy);
      dialog.close();
      if (first) sendAtOnce(campaign, { command: first, label: remedy.label });
      sendAtOnce(campaign, { ...letter, command: again }, onSent);
    });
    const dialog = openDialog(letter.label, h('div', { class: 'fault', role: 'alert' }, offers));
  });
}

/**
 * Makes a move: at once if it asks nothing, and otherwise through its form.
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {OnSent} [onSent]
 */
export function makeMove(campaign, move, onSent) {
  if (!move.fields?.length && !move.confirm) {
    const { command } = buildCommand(move, {});
    return sendAtOnce(campaign, { command, label: move.label, dice: diceOf(campaign, move, command, {}) }, onSent);
  }
  const form = moveForm(campaign, move, (receipt) => {
    dialog.close();
    onSent?.(receipt);
  });
  const target = h('p', { class: 'lead' });
  const isUndo = move.label.startsWith('Undo: ');
  const dialog = openDialog(
    isUndo ? 'Undo' : move.label,
    !isUndo && ['retract', 'redact', 'reveal'].includes(move.command.type) && target,
    form,
  );
  if (!form.contains(document.activeElement)) focusPool(form);
  if (!target.isConnected) return;
  void reporting(async () =>
    fill(target, (await campaign.api.get('/entries', { after: move.command.seq - 1, limit: 1 })).entries[0]?.text),
  )();
}

/**
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {OnSent} [onSent]
 */
export function moveButton(campaign, move, onSent) {
  const key = `move:${move.group}:${move.label}`;
  return h('button', { type: 'button', title: move.hint, 'data-key': key, onclick: () => makeMove(campaign, move, onSent) }, move.label);
}

/**
 * Those of an entry's moves that add to the past, under a heading that says where.
 * @param {Campaign} campaign
 * @param {Move[]} moves
 * @param {OnSent} onSent
 */
export function additionsView(campaign, moves, onSent) {
  const buttons = moves.filter((move) => move.command.directly).map((move) => moveButton(campaign, move, onSent));
  return (
    buttons.length > 0 &&
    h('section', { class: 'additions' }, h('h3', { class: 'kicker' }, 'After this'), h('div', { class: 'moves row' }, buttons))
  );
}

/**
 * Opens a menu of the moves that concern one thing. It closes once one of them is made.
 * @param {Campaign} campaign
 * @param {string} title
 * @param {{entry: number} | {subject: string}} topic
 * @param {Child} above
 * @param {Child} below
 */
export function openMoves(campaign, title, topic, above, below) {
  const list = h('div', { class: 'moves row' }, h('p', { class: 'empty' }, 'Asking the server…'));
  const dialog = openDialog(title, above, list, below);
  void reporting(async () => {
    /** @type {{moves: Move[]}} */
    const { moves } = await campaign.api.get('/moves', topic);
    const close = () => dialog.close();
    fill(
      list,
      moves.filter((move) => !move.command.directly).map((move) => moveButton(campaign, move, close)),
    );
    list.after(additionsView(campaign, moves, close) || '');
  })();
}
