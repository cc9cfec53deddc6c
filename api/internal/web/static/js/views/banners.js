// What stands between the masthead and the page: alarms, the connection's troubles, and at most one thing that can wait.
import { button, byId, h, update } from '../lib/dom.js';
import { isLasting } from '../lib/store.js';
import { count } from '../lib/words.js';
import { foldsOf } from '../trust/alarms.js';
import { foldView } from './alarm.js';
import { deviceQuestion } from './devices.js';
import { isOfferDue, offerView } from './keepsake.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Fold } from '../trust/alarms.js' */
/** @import { Greeting } from '../trust/keeper.js' */

const mostFolds = 2;

/** @param {Campaign} campaign */
export function showBanners(campaign) {
  const { devices } = campaign;
  const trouble = troubleOf(campaign);
  update(byId('trouble'), trouble, () => trouble && h('p', {}, h('b', {}, trouble[0]), ' ', trouble[1]));
  const unread = foldsOf(campaign.alarms.all.filter((alarm) => !alarm.read));
  const shown = unread.slice(0, mostFolds);
  /** @param {boolean} mild */
  const folds = (mild) => shown.filter(({ alarms }) => Boolean(alarms[0].mild) === mild).map((each) => foldView(campaign, each, true));
  update(byId('banners'), [unread, devices.asked, isLasting()], () => [
    folds(false),
    deviceQuestion(campaign),
    folds(true),
    unread.length > mostFolds && overflow(campaign, unread),
    !isLasting() &&
      h(
        'p',
        { class: 'banner' },
        "This browser's storage is blocked or full, so drafts and checkpoints will be lost when the page closes.",
      ),
  ]);
  const isQuiet = unread.length === 0 && !devices.isAsking;
  const [{ greeting }, isOffered] = [campaign.keeper, isOfferDue(campaign)];
  update(byId('asides'), isQuiet && [greeting, isOffered], () => {
    if (!isQuiet) return null;
    return isOffered ? offerView(campaign) : greeting && greetingView(campaign, greeting);
  });
}

/**
 * What is wrong with the connection. It comes and goes during play, so it lies over the page and moves no button.
 * @param {Campaign} campaign
 */
function troubleOf({ status, outbox }) {
  const waiting = outbox.letters.filter((letter) => letter.late).length;
  const refused = outbox.returned.filter((letter) => !letter.withdrawn).length;
  if (waiting > 0) return [`${waiting} waiting to send.`, outbox.stalled];
  if (outbox.returned.length > 0) return [refused ? `${refused} not sent.` : 'Too late to withdraw.', 'See the end of the journal.'];
  return status === 'offline' && ['Out of touch.', 'Carry on: this page will catch up.'];
}

/**
 * @param {Campaign} campaign
 * @param {Fold[]} unread
 */
function overflow(campaign, unread) {
  return h(
    'p',
    { class: 'banner' },
    h('a', { href: campaign.address('audit') }, count(unread.length - mostFolds, 'more warning')),
    ' ',
    button('Mark all as read', () => unread.forEach(({ kind }) => campaign.alarms.markRead(kind))),
  );
}

/**
 * @param {Campaign} campaign
 * @param {Greeting} greeting
 */
function greetingView({ keeper }, { linked }) {
  const text = linked
    ? `The journal still begins with the ${count(linked, 'event')} that your link vouches for. `
    : 'This browser has no record of your earlier play: it is new, or its storage was cleared. Its checks start now. If you kept a link, open it. ';
  const dismiss = button('Got it', () => (keeper.greeting = null));
  return h('section', { class: 'aside', role: 'status' }, h('p', {}, text, dismiss));
}
