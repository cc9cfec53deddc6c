import { button, fold, h, saveFile } from '../lib/dom.js';
import { saveCheckpoint } from './keepsake.js';
import { openRoll } from './roll.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Alarm, Fold } from '../trust/alarms.js' */

/**
 * Alarms of one kind: the first in full, and the rest a tap away.
 * @param {Campaign} campaign
 * @param {Fold} folded
 * @param {boolean} [isBanner]
 */
export function foldView(campaign, { kind, alarms, count }, isBanner = false) {
  const [first, ...rest] = alarms;
  const dropped = count - alarms.length;
  const markRead = () => campaign.alarms.markRead(kind);
  const others = () => [
    h(
      'ol',
      { class: 'plain' },
      rest.map((alarm) => h('li', {}, (alarm.title !== first.title || !alarm.text) && h('b', {}, alarm.title), body(campaign, alarm))),
    ),
    dropped > 0 && h('p', {}, `There was no room to keep ${dropped.toLocaleString('en')} more.`),
  ];
  return h(
    'section',
    { class: `alarm${first.mild ? ' mild' : ''}`, role: isBanner && 'alert' },
    h('h2', {}, first.title, count > 1 && ` (${count.toLocaleString('en')})`),
    body(campaign, first, isBanner && button('I have read this', markRead, { 'data-key': `read:${kind}` })),
    count > 1 && fold(`${(count - 1).toLocaleString('en')} more like this`, others, `more:${kind}`),
  );
}

/**
 * @param {Campaign} campaign
 * @param {Alarm} alarm
 * @param {HTMLElement | false} [dismiss]
 */
function body(campaign, { id, text, seq, roll, details = [], evidence = [] }, dismiss) {
  const files = () =>
    evidence.map((file) =>
      button(file.label, () =>
        file.name.endsWith('.checkpoint') ? saveCheckpoint(campaign.id, file.text, file.name) : saveFile(file.name, file.text),
      ),
    );
  const more = () => [
    h(
      'ul',
      { class: 'plain' },
      details.map((line) => h('li', {}, line)),
    ),
    h('p', { class: 'row' }, files()),
  ];
  return [
    text && h('p', {}, text),
    h(
      'p',
      { class: 'row' },
      dismiss,
      roll && button('Dispute it', () => openRoll(campaign, roll)),
      seq && h('a', { href: campaign.momentAddress(seq) }, 'See the moment'),
      details.length === 0 && files(),
    ),
    details.length > 0 && fold('Details and evidence', more, `details:${id}`),
  ];
}
