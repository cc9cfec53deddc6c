import { h } from '../lib/dom.js';
import { directionOf } from '../lib/words.js';

/** @import { Brief, CheckedDraft, DraftFinding } from '../types.js' */

/** @type {Record<string, string>} */
const labels = {
  untold: 'Untold',
  uncited: 'No beats',
  unknown_beat: 'Unknown beat',
  missing_person: 'Someone missing',
  unknown_name: 'New name',
  unknown_speech: 'Speech',
  false_death: 'Death',
  dead_acting: 'The dead acting',
};

/** @param {DraftFinding[]} findings */
function findingList(findings) {
  const items = findings.map(({ kind, detail }) => h('li', {}, h('span', { class: 'tag bad' }, labels[kind] ?? kind), detail));
  return items.length > 0 && h('ul', { class: 'plain findings' }, items);
}

/**
 * Each paragraph of a draft beside its beats, with what the check found.
 * @param {Brief} brief
 * @param {CheckedDraft} report
 */
export function findingsView(brief, report) {
  const beats = new Map(brief.beats.map((beat) => [beat.id, beat.text]));
  /** @type {DraftFinding[][]} */
  const byParagraph = [[], ...report.paragraphs.map(() => [])];
  for (const finding of report.findings) byParagraph[finding.paragraph].push(finding);
  const count = report.findings.length;
  const pairs = report.paragraphs.map((paragraph, i) =>
    h(
      'li',
      { class: byParagraph[i + 1].length > 0 && 'doubted' },
      findingList(byParagraph[i + 1]),
      h('p', { dir: directionOf(paragraph.text) }, paragraph.text),
      h(
        'ul',
        { class: 'plain beats', 'aria-label': 'Its beats' },
        paragraph.beats.map((id) => h('li', {}, h('b', {}, id), ' ', beats.get(id) ?? 'This is not in the brief above.')),
      ),
    ),
  );
  return [
    h('h3', { class: count > 0 ? 'fault' : 'checked' }, count > 0 ? `${count} ${count > 1 ? 'findings' : 'finding'}` : 'Nothing found'),
    h('p', { class: 'hint' }, report.unseen),
    findingList(byParagraph[0]),
    h('ol', { class: 'plain pairs' }, pairs),
    report.skipped && h('p', { class: 'hint' }, `Left out, as no part of the story: ${report.skipped.join(' / ')}`),
  ];
}
