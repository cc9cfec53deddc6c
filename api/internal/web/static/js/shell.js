// What every page has around it: the masthead, the connection's state and the alarms.
import { Campaign } from './campaign.js';
import { Problem } from './lib/api.js';
import { button, byId, fill, h, saveFile, update } from './lib/dom.js';
import { isLasting } from './lib/store.js';
import { doubleTap } from './lib/time.js';
import { reason } from './lib/words.js';
import { openMenu } from './views/menu.js';

/** @import { Alarm } from './trust/alarms.js' */

const mostAlarms = 2;

/**
 * Opens the campaign that the address names, and starts a page on it.
 * @param {(campaign: Campaign) => unknown} start
 */
export async function openCampaignPage(start) {
  ignoreSecondTaps();
  try {
    const campaign = await Campaign.open(document.body.dataset.campaign ?? '');
    showTitle(campaign.info.title);
    byId('menu').addEventListener('click', () => openMenu(campaign));
    campaign.addEventListener('status', () => showStatus(campaign));
    showStatus(campaign);
    const started = start(campaign);
    void campaign.follow();
    await started;
    document.body.classList.add('ready');
  } catch (error) {
    showFailure(error);
  }
}

/** The second tap of a double tap may land on whichever move has taken the place of the first's. */
function ignoreSecondTaps() {
  /** @type {MouseEvent | undefined} */
  let last;
  /** @param {MouseEvent} event */
  function onClick(event) {
    const isSecond = last && event.timeStamp - last.timeStamp < doubleTap && Math.hypot(event.x - last.x, event.y - last.y) < 12;
    if (isSecond && event.target instanceof Element && event.target.closest('.moves button, .send button')) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      // A click that a key made has no place, and no count.
      last = event.detail > 0 ? event : undefined;
    }
  }
  addEventListener('click', onClick, true);
}

/** @param {string} title */
export function showTitle(title) {
  byId('title').textContent = title;
  document.title = `${title} · ${document.body.dataset.name} · Skald`;
}

/** @param {unknown} error */
export function showFailure(error) {
  const isShutOut = error instanceof Problem && [401, 403].includes(error.status);
  const advice =
    error instanceof Problem &&
    error.status === 401 &&
    error.code !== 'no_token' &&
    'If your link was replaced, ask your GM for the new one.';
  document.body.className = 'ready failed';
  fill(
    byId('main'),
    h(
      'div',
      { class: 'notice' },
      h('h2', {}, isShutOut ? 'The gate is barred' : 'That did not work'),
      h('p', { role: 'alert' }, reason(error)),
      advice && h('p', {}, advice),
      h('a', { href: '/' }, 'To the front page'),
    ),
  );
}

/** @param {Campaign} campaign */
function showStatus(campaign) {
  const { status, outbox } = campaign;
  const lamp = byId('connection');
  lamp.dataset.status = status;
  update(lamp, status, () => h('span', {}, status));
  const waiting = outbox.stalled ? outbox.letters.map((letter) => letter.label) : [];
  const unread = campaign.alarms.all.filter((alarm) => !alarm.read).sort((a, b) => Number(a.mild ?? false) - Number(b.mild ?? false));
  update(byId('banners'), [status === 'offline', waiting, outbox.stalled, unread, isLasting()], () => [
    unread.slice(0, mostAlarms).map((alarm) => alarmView(campaign, alarm)),
    unread.length > mostAlarms &&
      h(
        'p',
        { class: 'banner' },
        h('a', { href: campaign.address('audit') }, `${unread.length - mostAlarms} more warnings`),
        ' ',
        button('Mark all as read', () => unread.forEach((alarm) => campaign.alarms.markRead(alarm.id))),
      ),
    waiting.length > 0 &&
      h(
        'p',
        { class: 'banner waiting', role: 'status' },
        h('b', {}, `${waiting.length} waiting to send. `),
        outbox.stalled,
        h('span', {}, waiting.join(' · ')),
      ),
    waiting.length === 0 &&
      status === 'offline' &&
      h('p', { class: 'banner', role: 'status' }, 'Out of touch with the table. Carry on: this page will catch up.'),
    !isLasting() &&
      h(
        'p',
        { class: 'banner' },
        "This browser's storage is blocked or full, so drafts and checkpoints will be lost when the page closes.",
      ),
  ]);
}

/**
 * @param {Campaign} campaign
 * @param {Alarm} alarm
 */
export function alarmView(campaign, alarm) {
  return h(
    'section',
    { class: `alarm${alarm.mild ? ' mild' : ''}`, role: !alarm.read && 'alert' },
    h('h2', {}, alarm.title),
    h('p', {}, alarm.text),
    h(
      'p',
      { class: 'row' },
      alarm.seq && h('a', { href: campaign.momentAddress(alarm.seq) }, 'See the moment'),
      alarm.evidence?.map((file) => button(file.label, () => saveFile(file.name, file.text))),
      !alarm.read && button('I have read this', () => campaign.alarms.markRead(alarm.id)),
    ),
  );
}
