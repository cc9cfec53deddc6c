// What has been sent from here and is not in the journal: it waits for the network, or was refused.
import { answersInWords } from '../forms/answers.js';
import { draftedForm } from '../forms/form.js';
import { audienceView, isSecretMove, letterOf } from '../forms/letters.js';
import { refusalView, remedied } from '../forms/refusal.js';
import { button, h } from '../lib/dom.js';
import { beatOf } from '../lib/outbox.js';
import { remember } from '../lib/store.js';
import { openDialog } from './dialog.js';
import { secretTag } from './secret-tag.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Letter } from '../lib/outbox.js' */

/** @typedef {(words: string, secret: boolean, type: string) => void} Reuse Puts words into the box under the journal. */

/** @param {Campaign} campaign */
export function unsent({ outbox }) {
  return [...outbox.returned, ...outbox.letters.filter((letter) => letter.late)].map((letter) => ({
    ...letter,
    sent: undefined,
    held: undefined,
  }));
}

/**
 * @param {Campaign} campaign
 * @param {Letter} letter
 * @param {Reuse} reuse
 */
export function unsentView(campaign, letter, reuse) {
  const { outbox } = campaign;
  const { label, command, form, refusal, key } = letter;
  const { picked, typed } = form ? answersInWords(form.answers, form.move.fields ?? []) : { picked: [], typed: [] };
  const isSecret = Boolean(command.secret || command.type === 'prepare' || (form && isSecretMove(form.move)));
  const isPast = refusal?.code === 'idempotency_key_reused' || (refusal?.code === 'moved_on' && beatOf(command));
  /** @type {(words: string, act: () => unknown) => HTMLElement} */
  const action = (words, act) => button(words, act, { 'aria-label': `${words}: ${label}`, 'data-key': `${key}:${words}` });
  const toBox = () => {
    reuse(typed.join('\n'), isSecret, command.type);
    outbox.withdraw(letter);
  };
  return h(
    'li',
    { class: refusal ? 'unsent returned' : 'unsent' },
    h(
      'p',
      {},
      h('span', { class: refusal ? 'tag bad' : 'tag' }, letter.withdrawn ? 'not withdrawn' : refusal ? 'not sent' : 'waiting'),
      secretTag({ secret: isSecret && !letter.bringsIn }),
      h('b', {}, label),
      picked.length > 0 && ` · ${picked.join(', ')}`,
    ),
    typed.map((words) => h('p', { class: 'typed', dir: 'auto' }, words)),
    refusal &&
      h(
        'div',
        { class: 'fault' },
        refusalView(refusal, form?.move, (remedy) => resend(campaign, letter, remedied(command, remedy))),
      ),
    h(
      'div',
      { class: 'moves row' },
      form && !isPast && action('Edit', () => edit(campaign, letter, form)),
      refusal && typed.length > 0 && command.type !== 'retract' && action('Put the words in the box', toBox),
      action(refusal ? 'Discard' : 'Withdraw', () => outbox.withdraw(letter)),
    ),
  );
}

/**
 * @param {Campaign} campaign
 * @param {Letter} letter
 * @param {ReturnType<typeof remedied>} remedy
 */
function resend(campaign, letter, { first, again }) {
  const { label, form, dice, bringsIn } = letter;
  campaign.outbox.withdraw(letter);
  // Nobody waits for these, so a refusal comes back here.
  if (first) void campaign.send({ command: first, label: `Before “${label}”` }, () => false);
  void campaign.send({ command: again, label, form, dice, bringsIn, repeatable: true }, () => false);
}

/**
 * @param {Campaign} campaign
 * @param {Letter} letter
 * @param {NonNullable<Letter['form']>} form
 */
function edit(campaign, letter, { move, answers }) {
  const draft = campaign.storeName('draft/unsent');
  remember(draft, answers);
  const dialog = openDialog(
    move.label,
    draftedForm(move, {
      draft,
      aids: { map: campaign.map },
      note: (command) => audienceView(campaign, move, command),
      async submit(command, edited) {
        campaign.outbox.replace(letter, letterOf(campaign, move, command, edited));
        dialog.close();
      },
    }),
  );
  dialog.addEventListener('close', campaign.outbox.hold(letter));
}
