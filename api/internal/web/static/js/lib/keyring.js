// The tokens that this browser holds. They travel only in the Authorization header.
import { recall, remember } from './store.js';

/** @typedef {{campaign: string, title: string, seat: string, name: string, role: string, token: string}} Key */

export function ownerToken() {
  return recall('owner', '');
}

/** @param {string | null} token */
export function keepOwnerToken(token) {
  remember('owner', token);
}

/**
 * The seats held, latest first.
 * @returns {Key[]}
 */
export function seatKeys() {
  return recall('seats', []);
}

/** @param {Key} key */
export function keepSeat(key) {
  remember('seats', [key, ...seatKeys().filter((held) => held.campaign !== key.campaign || held.seat !== key.seat)]);
  sitAs(key.campaign, key.seat);
}

/** @param {string} token */
export function forgetToken(token) {
  remember(
    'seats',
    seatKeys().filter((held) => held.token !== token),
  );
  if (ownerToken() === token) keepOwnerToken(null);
}

/**
 * Picks this tab's seat, so that a GM who tries a player's link in another tab stays the GM.
 * @param {string} campaign
 * @param {string} seat A seat's id, or "owner".
 */
export function sitAs(campaign, seat) {
  try {
    sessionStorage.setItem(`skald/${campaign}`, seat);
  } catch {
    // With storage blocked there is only one token to pick.
  }
}

/** @param {string} campaign */
function seatOfTab(campaign) {
  try {
    return sessionStorage.getItem(`skald/${campaign}`);
  } catch {
    return null;
  }
}

/**
 * The token that this tab uses in a campaign, or "".
 * @param {string} campaign
 */
export function tokenFor(campaign) {
  const held = seatKeys().filter((key) => key.campaign === campaign);
  return held.find((key) => key.seat === seatOfTab(campaign))?.token || ownerToken() || held[0]?.token || '';
}
