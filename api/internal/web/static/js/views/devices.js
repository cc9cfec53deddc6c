import { button, fold, h, update } from '../lib/dom.js';
import { mostListed } from '../trust/devices.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Foreign } from '../trust/devices.js' */

/**
 * The question about rolls that did not come from this browser, while it waits for an answer.
 * @param {Campaign} campaign
 */
export function deviceQuestion(campaign) {
  const { devices } = campaign;
  const [first, ...rest] = devices.asked;
  if (!first) return null;
  const more = rest.length > 0 ? ` There have been ${rest.length + 1} like it.` : '';
  return h(
    'section',
    { class: 'aside question', role: 'status' },
    h('h2', {}, 'Was that you on another device?'),
    h('p', {}, `${first.label} was in your name, but not from this browser.${more}`),
    h(
      'p',
      { class: 'row' },
      button('Yes, that was me', () => devices.answer('yes'), { 'data-key': 'device:yes' }),
      button('No', () => devices.answer('no'), { 'data-key': 'device:no' }),
      momentLink(campaign, first),
    ),
  );
}

/**
 * The player's answer, and the rolls that it covers.
 * @param {Campaign} campaign
 * @param {HTMLElement} section
 */
export function showDevices(campaign, section) {
  const { devices } = campaign;
  const { accepted, isShared, isDenied } = devices;
  /** @param {Foreign} roll */
  const row = (roll) =>
    h(
      'li',
      {},
      `${roll.label} `,
      momentLink(campaign, roll),
      ' ',
      button('That was not me', () => devices.disown(roll), { class: 'link', 'aria-label': `That was not me: ${roll.label}` }),
    );
  /** @type {(said: string, label: string, change: () => void) => HTMLElement[]} */
  const answer = (said, label, change) => [h('p', {}, said), h('p', {}, button(label, change, { 'data-key': 'device:answer' }))];
  section.hidden = !isShared && !isDenied && accepted.length === 0;
  update(section, [accepted, isShared, isDenied], () => [
    h('h2', {}, 'Your other devices'),
    isShared &&
      answer(
        `You also play on another device. This browser cannot tell its rolls from anyone else's in your name, so it lists the last ${mostListed}.`,
        'I no longer use another device',
        () => devices.forgetAnswer(),
      ),
    isDenied && answer('Any roll in your name from elsewhere raises an alarm.', 'I do use another device', () => devices.answer('yes')),
    accepted.length > 0 &&
      fold(`Rolls from elsewhere (${accepted.length})`, () => h('ul', { class: 'plain' }, accepted.map(row).reverse()), 'elsewhere'),
  ]);
}

/**
 * @param {Campaign} campaign
 * @param {Foreign} roll
 */
function momentLink(campaign, { seq }) {
  return seq && h('a', { href: campaign.momentAddress(seq), 'aria-label': `Replay event ${seq}` }, `#${seq}`);
}
