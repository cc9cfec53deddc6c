import { Api } from '../lib/api.js';
import { keepOwnerToken, keepSeat } from '../lib/keyring.js';
import { isLasting } from '../lib/store.js';
import { showFailure } from '../shell.js';

async function join() {
  // The token is in the fragment, which a browser never sends. Replacing the page keeps it out of the back button.
  const token = decodeURIComponent(location.hash.slice(1)).trim();
  if (!/^[\x21-\x7e]+$/.test(token)) throw new Error('This link is cut short. Open the whole of it, with the part after the #.');
  const api = new Api(token);
  const me = await api.get('/me');
  if (me.owner) {
    keepOwnerToken(token);
  } else {
    const { title, seat } = await api.get(`/campaigns/${me.campaign}`);
    keepSeat({ campaign: me.campaign, title, seat: seat.id, name: seat.name, role: seat.role, token });
  }
  if (!isLasting())
    throw new Error(
      "Skald keeps your seat in this browser's storage, which is blocked or full. Allow site data for this address, and open the link again.",
    );
  location.replace(me.owner ? '/' : `/c/${me.campaign}`);
}

addEventListener('hashchange', () => location.reload());
join().catch(showFailure);
