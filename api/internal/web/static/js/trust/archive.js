// A host can store a roll as if it had needed no dice, so that it is sent again, and then seal that where verify would refuse it.

/** @import { Campaign } from '../campaign.js' */

const sealedLine = /\{"seq":(\d+),"type":"sealed","leaf":"([^"]+)"/g;
const longestSealedLine = 200;

/**
 * Saves the seat's archive, and warns if it seals a command that was sent from here with a nonce.
 * @param {Campaign} campaign
 */
export async function exportArchive({ api, nonces, alarms }) {
  const { file } = await api.download('/archive', {}, 'campaign.skald.jsonl');
  const own = new Set(nonces.journalled);
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  for (let text = '', piece; !(piece = await reader.read()).done;) {
    text = text.slice(-longestSealedLine) + piece.value;
    for (const [, seq, leaf] of text.matchAll(sealedLine)) {
      if (!own.has(leaf)) continue;
      alarms.raise({
        id: `withheld/${leaf}`,
        seq: Number(seq),
        title: 'The archive hides a command of yours',
        text: `The host showed this page event ${seq}, and has sealed it in your archive, where skald verify cannot check it.`,
      });
    }
  }
}
