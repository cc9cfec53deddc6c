import { fill, h } from '../lib/dom.js';
import { oneAtATime } from '../lib/time.js';
import { percent, reason } from '../lib/words.js';
import { openDialog } from '../views/dialog.js';
import { reporting, toast } from '../views/toast.js';
import { buildCommand, diceChosen } from './answers.js';
import { draftedForm } from './form.js';

/** @import { Answers } from './answers.js' */
/** @import { Campaign } from '../campaign.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Command, Forecast, Move } from '../types.js' */

/**
 * Names a move's draft. It is the same after a live update or a reload.
 * @param {Campaign} campaign
 * @param {Move} move
 */
function draftName(campaign, move) {
  return campaign.storeName(`draft/${move.subject ?? ''}/${JSON.stringify(move.command)}/${move.fields?.[0]?.label}`);
}

/**
 * The form for one move, with its odds if it has any.
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {() => void} [onSent]
 */
export function moveForm(campaign, move, onSent) {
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
  return draftedForm(move, {
    draft,
    aside: odds,
    ifSlow: 'Waiting for the network. This is kept, and is sent as soon as it can be.',
    aids: { map: campaign.map, inspire: (table) => campaign.inspire(table) },
    onChoice(answers) {
      latest = answers;
      if (move.odds) void showOdds();
    },
    submit: (command, answers) =>
      campaign.send({ command, label: move.label, draft, dice: diceOf(campaign, move, command, answers) }).then(onSent),
  });
}

/** Asks again for the odds in every open form, as when another hero has chosen. */
export function refreshOdds() {
  for (const odds of document.querySelectorAll('.odds')) odds.dispatchEvent(new Event('stale'));
}

/**
 * The dice that a command will draw, as far as its form shows them, or undefined if it draws none.
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {Command} command
 * @param {Answers} answers
 */
export function diceOf(campaign, move, command, answers) {
  if (!move.draws) return undefined;
  const plainDice = /^(\d{0,2})d(\d+)\s*([+-]\s*\d+)?$/i.exec(String(command.dice ?? ''));
  if (plainDice) return Array(Number(plainDice[1] || 1)).fill(Number(plainDice[2]));
  // Where several heroes roll in one draw, the others' dice may come first.
  const rollers = campaign.scene?.conflict?.participants.filter((participant) => !participant.count);
  return rollers?.length === 1 ? diceChosen(answers, move.fields ?? []) : [];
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
 * Makes a move: at once if it asks nothing, and otherwise through its form.
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {() => void} [onSent]
 */
export function makeMove(campaign, move, onSent) {
  if (!move.fields?.length && !move.confirm) {
    const letter = { command: buildCommand(move, {}).command, label: move.label, dice: diceOf(campaign, move, move.command, {}) };
    campaign.send(letter).then(onSent, (error) => toast(reason(error)));
    return;
  }
  const form = moveForm(campaign, move, () => {
    dialog.close();
    onSent?.();
  });
  const target = h('p', { class: 'lead' });
  const dialog = openDialog(move.label, ['retract', 'redact', 'reveal'].includes(move.command.type) && target, form);
  if (!target.isConnected) return;
  void reporting(async () =>
    fill(target, (await campaign.api.get('/entries', { after: move.command.seq - 1, limit: 1 })).entries[0]?.text),
  )();
}

/**
 * @param {Campaign} campaign
 * @param {Move} move
 * @param {() => void} [onSent]
 */
export function moveButton(campaign, move, onSent) {
  const key = `move:${move.group}:${move.label}`;
  return h('button', { type: 'button', title: move.hint, 'data-key': key, onclick: () => makeMove(campaign, move, onSent) }, move.label);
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
    fill(
      list,
      moves.map((move) => moveButton(campaign, move, () => dialog.close())),
    );
  })();
}
