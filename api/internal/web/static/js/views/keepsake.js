// Getting a seat and its evidence out of a browser that may forget them, and back in.
import { button, h, saveFile } from '../lib/dom.js';
import { askToPersist, recall, remember } from '../lib/store.js';
import { count } from '../lib/words.js';
import { fragmentOfFile, keepsakeFile, keepsakeLink } from '../trust/keepsake.js';
import { openDialog } from './dialog.js';
import { linkBox } from './link-box.js';
import { reporting } from './toast.js';

/** @import { Campaign } from '../campaign.js' */

/** @typedef {{sent: number, isDue?: boolean}} Offer */

export const whySeatless =
  'Played before? A browser forgets a seat when its site data is cleared, as Safari does after seven days without a visit, ' +
  "or when the server's address changes. The link or file that you kept brings it back.";

// By then a player is really playing. Some tables never end a session, so the first offer does not wait for that.
const sentBeforeOffer = 10;

/**
 * Saves a checkpoint, and notes its size so that proofs can be made to fit it.
 * @param {string} campaign
 * @param {string} signed
 * @param {string} [name]
 * @param {string} [contents] If the file holds more than the checkpoint.
 */
export function saveCheckpoint(campaign, signed, name, contents = signed) {
  const size = Number(/^.*\n(\d+)\n/.exec(signed)?.[1]);
  saveFile(name ?? `skald-${size}.checkpoint`, contents);
  if (size) remember(`saved/${campaign}`, size);
}

/**
 * The owner's token opens every campaign, so it goes into no such link.
 * @param {Campaign} campaign
 */
export function keepsakeButton(campaign) {
  const open = reporting(() => openKeepsake(campaign));
  return !campaign.info.owner && button('Keep my seat', open, { 'data-key': 'keepsake' });
}

/** @param {Campaign} campaign */
function openKeepsake(campaign) {
  const { api, info, seat } = campaign;
  const { kept } = campaign.keeper;
  if (!kept) throw new Error('This page has no checkpoint yet. Try again once it is connected.');
  const link = keepsakeLink(api.token, kept);
  const save = () =>
    saveCheckpoint(campaign.id, kept.signed, `skald-seat-${kept.size}.json`, keepsakeFile(info.title, seat.name, link, kept));
  askToPersist();
  openDialog(
    'Keep my seat',
    h(
      'p',
      {},
      'A browser can forget your seat and its evidence: Safari does after seven days without a visit. ',
      `This link holds your seat, and the server's signature on ${count(kept.size, 'event')}. `,
      'Keep it in your notes, and open it next time to check that they still stand.',
    ),
    linkBox('keepsake', link),
    h('p', {}, button('Save as a file', save)),
    h('p', { class: 'hint' }, `Whoever has the link or the file plays as ${seat.name}, so do not share them.`),
  );
  settleOffer(campaign);
}

/** Opens a file that was saved there. */
export function seatFilePicker() {
  /** @type {HTMLInputElement} */
  const input = h('input', {
    type: 'file',
    id: 'seat-file',
    hidden: true,
    onchange: reporting(async () => {
      const text = await input.files?.[0]?.slice(0, 100_000).text();
      input.value = '';
      if (text !== undefined) location.assign(`/join#${fragmentOfFile(text)}`);
    }),
  });
  return h(
    'p',
    {},
    input,
    button('Open a seat file', () => input.click()),
  );
}

/**
 * @param {Campaign} campaign
 * @returns {Offer}
 */
function offerOf(campaign) {
  return recall(campaign.storeName('offer'), { sent: 0 });
}

/** @param {Campaign} campaign */
export function isOfferDue(campaign) {
  return Boolean(offerOf(campaign).isDue);
}

/** @param {Campaign} campaign */
function settleOffer(campaign) {
  remember(campaign.storeName('offer'), { sent: sentBeforeOffer });
  campaign.alarms.onChange();
}

/**
 * Makes the offer due once a player has begun to play, and whenever a session ends.
 * @param {Campaign} campaign
 * @param {() => void} onDue
 */
export function watchForOffer(campaign, onDue) {
  if (campaign.seat.role !== 'player') return;
  /** @param {Offer} offer */
  function keep(offer) {
    remember(campaign.storeName('offer'), offer);
    if (offer.isDue) onDue();
  }
  campaign.addEventListener('sent', () => {
    const { sent, isDue } = offerOf(campaign);
    if (sent < sentBeforeOffer) keep({ sent: sent + 1, isDue: isDue || sent + 1 === sentBeforeOffer });
  });
  campaign.onChange((events) => events?.some((event) => event.type === 'session.ended') && keep({ ...offerOf(campaign), isDue: true }));
}

/** @param {Campaign} campaign */
export function offerView(campaign) {
  return h(
    'section',
    { class: 'aside', role: 'status' },
    h('p', {}, 'A browser may forget your seat between games. Take a link to keep?'),
    h(
      'p',
      { class: 'row' },
      keepsakeButton(campaign),
      button('Not now', () => settleOffer(campaign)),
    ),
  );
}
