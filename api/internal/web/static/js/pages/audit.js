import { button, byId, fill, fold, h, update } from '../lib/dom.js';
import { atLeisure } from '../lib/time.js';
import { count, percent } from '../lib/words.js';
import { openCampaignPage } from '../shell.js';
import { foldsOf } from '../trust/alarms.js';
import { exportArchive } from '../trust/archive.js';
import { fingerprint } from '../trust/checkpoint.js';
import { foldView } from '../views/alarm.js';
import { diceReport } from '../views/charts.js';
import { showDevices } from '../views/devices.js';
import { gradeTag } from '../views/dice.js';
import { disputeView } from '../views/dispute.js';
import { keepsakeButton, saveCheckpoint } from '../views/keepsake.js';
import { ledger } from '../views/ledger.js';
import { lineView } from '../views/line.js';
import { openRoll } from '../views/roll.js';
import { reporting } from '../views/toast.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { AuditReport, DiceReport } from '../types.js' */

const mostItems = 50;
const mostDiceRows = 20;

void openCampaignPage((campaign) => {
  const showLedger = ledger(campaign);
  let seq = 0;
  /** @type {number | undefined} */
  let limit = mostDiceRows;
  const listAll = reporting(() => {
    limit = undefined;
    return showDice();
  });
  async function showDice() {
    /** @type {DiceReport} */
    const report = await campaign.api.get('/dice', { limit });
    update(byId('dice'), report, () => [
      ...diceReport(report),
      !!report.unlisted &&
        h(
          'p',
          { class: 'hint' },
          `Only the last ${limit} sessions and the ${limit} busiest characters are listed. The rest were tested, and none looks biased. `,
          button('List them all', listAll, { class: 'link' }),
        ),
    ]);
  }
  const refresh = atLeisure(async () => {
    seq = campaign.seq;
    await Promise.all([
      showLedger(),
      campaign.api.get('/audit', { limit: mostItems }).then((report) => showReport(campaign, report)),
      showDice(),
    ]);
  });
  campaign.addEventListener('status', () => {
    showChecked(campaign);
    showDevices(campaign, byId('devices'));
  });
  campaign.onChange(() => campaign.seq !== seq && reporting(refresh)());
  return refresh();
});

/** @param {Campaign} campaign */
function showChecked(campaign) {
  const { kept, draws, since } = campaign.keeper;
  const alarms = campaign.alarms.all;
  if (!kept) return;
  update(byId('warnings'), alarms, () => foldsOf(alarms).map((each) => foldView(campaign, each)));
  update(byId('checked'), [kept, draws, since, alarms.map((alarm) => alarm.mild), campaign.devices.isAsking], () => [
    verdict(campaign),
    h(
      'ul',
      {},
      h('li', {}, `It keeps the server's signature on ${count(kept.size, 'event')}, and checks that each new checkpoint extends the last.`),
      h(
        'li',
        {},
        `It checks the events on its feed${since ? `, after #${since},` : ''} against those checkpoints, and works out each draw again: ${count(draws, 'draw')} so far.`,
      ),
      h('li', {}, 'It checks the faces and grades that it shows against the signed events.'),
      campaign.seat.role === 'player' && h('li', {}, "It makes your nonces, and witnesses the GM's rolls while it is open."),
      h('li', {}, 'The signing key is ', h('code', {}, fingerprint(kept.key)), '. Everyone at the table should see the same.'),
    ),
    h(
      'p',
      {},
      h('b', {}, 'It does not check '),
      'sheets, the scene or the wording of entries: those are as the server gives them. ',
      h('code', {}, 'skald verify'),
      " checks an archive's events, but not what a page displayed.",
    ),
    h(
      'p',
      { class: 'row' },
      keepsakeButton(campaign),
      button('Download checkpoint', () => saveCheckpoint(campaign.id, kept.signed), { 'data-key': 'checkpoint' }),
      button(
        'Export the archive',
        reporting(() => exportArchive(campaign)),
        { 'data-key': 'archive' },
      ),
      button(
        'Rolls as CSV',
        reporting(() => campaign.api.download('/rolls.csv', {}, 'rolls.csv')),
        { 'data-key': 'csv' },
      ),
    ),
    h(
      'p',
      { class: 'hint' },
      'The host serves this page, and could doctor it. To be sure, run ',
      h('code', {}, 'skald verify ARCHIVE --against CHECKPOINT'),
      ' on your own computer.',
    ),
  ]);
}

/** @param {Campaign} campaign */
function verdict({ alarms, devices }) {
  if (alarms.all.some((alarm) => !alarm.mild)) return h('p', { class: 'fault lead' }, 'This browser has seen something go wrong.');
  const hasLost = foldsOf(alarms.all).some(({ kind }) => ['restored', 'fork'].includes(kind));
  if (hasLost) return h('p', { class: 'lead' }, 'The journal lacks events that this browser saw. The notice below says why.');
  if (devices.isAsking) return h('p', { class: 'lead' }, 'This browser has a question for you, above.');
  return h('p', { class: 'checked lead' }, 'Nothing that this browser has checked has been changed.');
}

/**
 * @param {Campaign} campaign
 * @param {AuditReport} report
 */
function showReport(campaign, report) {
  /** @param {string} roll */
  const explain = (roll) => button('See the roll', () => openRoll(campaign, roll), { class: 'link' });
  update(byId('disputes'), report.disputes, () =>
    report.disputes.length
      ? report.disputes.map((dispute) => h('div', { class: 'case' }, disputeView(campaign, dispute), explain(dispute.roll))).reverse()
      : h('p', { class: 'empty' }, 'None. To raise one, open a roll.'),
  );
  const shares = report.grades.filter((share) => share.rolls > 0);
  fill(
    byId('grades'),
    h(
      'p',
      { class: 'row' },
      shares.map((share) => h('span', {}, gradeTag(share.grade), ` ${share.rolls} (${percent(share.share)})`)),
    ),
  );
  const [found, empty] = [true, false].map((hasItems) => report.sections.filter((section) => section.items.length > 0 === hasItems));
  update(byId('report'), [report.sections, report.sealed], () => [
    report.sealed > 0 &&
      h(
        'p',
        {},
        `${count(report.sealed, 'event')} ${report.sealed === 1 ? 'is' : 'are'} sealed from you. Any of them may be a secret roll.`,
      ),
    found.map((section) =>
      fold(
        `${section.title} (${section.total})`,
        () => [
          h(
            'p',
            { class: 'hint' },
            section.why,
            section.total > mostItems && ` These are the last ${mostItems}; skald audit lists them all.`,
          ),
          h(
            'ul',
            { class: 'plain' },
            [...section.items].reverse().map((item) => h('li', {}, lineView(campaign, item), ' ', item.roll && explain(item.roll))),
          ),
        ],
        section.id,
      ),
    ),
    empty.length > 0 &&
      h('p', { class: 'hint' }, h('b', {}, 'None found: '), empty.map((section) => section.title.toLowerCase()).join('; '), '.'),
  ]);
}
