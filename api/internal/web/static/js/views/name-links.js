// Links the codex's names wherever the journal or the story is shown. The server says how each is spelled.
import { atLeisure } from '../lib/time.js';
import { subjectLink } from './codex-entry.js';

/** @import { Campaign } from '../campaign.js' */
/** @import { Spelling, Subject } from '../codex-types.js' */
/** @import { JournalEvent } from '../types.js' */

/** @typedef {{id: string, rest: string[]} & Spelling} Meaning */
/** @typedef {{start: number, end: number, name: string, shown?: string}} Span */

const passages = '.entry .words > p:not(.tags, .kicker), .paragraph, .named';
const unspaced = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const word = new RegExp(String.raw`${unspaced}|(?:(?!${unspaced})[\p{L}\p{N}\p{M}])+`, 'gu');
const bracketed =
  /(?<!!)\[\[(?!d\d|(?:session|chapter|day|part) *\d)((?:\p{L}|\d+(?:st|nd|rd|th) )[^[\]|\n{}@=<>]{0,99})(?:\|([^[\]\n]+))?\]\]/giu;

/** @param {JournalEvent} event */
function mayName({ data }) {
  return Boolean(data?.name || data?.to || data?.subject || data?.seqs || data?.struck || data?.text?.includes?.('[['));
}

/** @param {Campaign} campaign */
export function linkNames(campaign) {
  /** @type {Map<string, Meaning[]>} The longest come first. */
  let byFirstWord = new Map();
  let known = '';
  const observer = new MutationObserver((changes) => link(changes.flatMap((change) => [...change.addedNodes])));

  /** @param {Node[]} nodes */
  function link(nodes) {
    for (const node of nodes) {
      if (!(node instanceof Element)) continue;
      for (const passage of node.matches(passages) ? [node] : node.querySelectorAll(passages)) linkIn(campaign, passage, byFirstWord);
    }
    observer.takeRecords();
  }

  const refresh = atLeisure(async () => {
    /** @type {{entries: Subject[]} | null} Links are a courtesy, and the page reads as well without them. */
    const codex = await campaign.api.get('/codex', { names: true }).catch(() => null);
    if (!codex || JSON.stringify(codex) === known) return;
    known = JSON.stringify(codex);
    byFirstWord = meaningsOf(codex.entries);
    for (const old of document.querySelectorAll('a.name.found')) old.replaceWith(...old.childNodes);
    link([document.body]);
  });
  observer.observe(document.body, { childList: true, subtree: true });
  campaign.onChange((events) => (!events || events.some(mayName)) && refresh());
  void refresh();
}

/** @param {Subject[]} subjects */
function meaningsOf(subjects) {
  /** @type {Map<string, Meaning[]>} */
  const all = new Map();
  for (const { id, spellings = [] } of subjects) {
    for (const spelling of spellings) {
      const [first, ...rest] = spelling.words.split(' ');
      (all.get(first) ?? all.set(first, []).get(first))?.push({ ...spelling, id, rest });
    }
  }
  for (const meanings of all.values()) meanings.sort((a, b) => b.rest.length - a.rest.length);
  return all;
}

/**
 * Links each name once.
 * @param {Campaign} campaign
 * @param {Element} passage
 * @param {Map<string, Meaning[]>} byFirstWord
 */
function linkIn(campaign, passage, byFirstWord) {
  if (passage.querySelector('a.name.found')) return;
  passage.normalize();
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement?.closest('a, button, .tag')) texts.push(walker.currentNode);
  const linked = new Set();
  for (const node of texts) {
    const text = node.textContent ?? '';
    const typed = [...text.matchAll(bracketed)].map((match) => ({
      start: match.index,
      end: match.index + match[0].length,
      name: match[1].trim(),
      shown: match[2] ?? match[1],
    }));
    const found = namesIn(text, byFirstWord).filter((each) => !typed.some(({ start, end }) => each.end > start && each.start < end));
    /** @type {Span[]} */
    const spans = [...typed, ...found.filter(({ name }) => !linked.has(name) && linked.add(name))].sort((a, b) => a.start - b.start);
    const parts = spans.flatMap(({ start, end, name, shown }, i) => [
      text.slice(spans[i - 1]?.end ?? 0, start),
      subjectLink(campaign, name, shown ?? text.slice(start, end), { kind: shown ? 'name' : 'name found' }),
    ]);
    if (spans.length > 0) /** @type {Text} */ (node).replaceWith(...parts, text.slice(spans[spans.length - 1].end));
  }
}

/**
 * @param {string} text
 * @param {Map<string, Meaning[]>} byFirstWord
 * @returns {Span[]}
 */
function namesIn(text, byFirstWord) {
  const words = [...text.matchAll(word)];
  /** @type {(i: number) => string | undefined} */
  const folded = (i) => words[i]?.[0].normalize('NFKC').toUpperCase().toLowerCase().replaceAll('ς', 'σ');
  const spans = [];
  for (let i = 0; i < words.length; i++) {
    const start = words[i].index;
    const before = text.slice(Math.max(start - 4, 0), start);
    const meaning = byFirstWord.get(folded(i) ?? '')?.find(({ rest, capital, within }) => {
      const opens = i === 0 || /[.!?:\n"“…][^\p{L}]*$/u.test(before);
      return rest.every((each, j) => folded(i + 1 + j) === each) && (!capital || /^\p{Lu}/u.test(words[i][0])) && !(within && opens);
    });
    if (!meaning) continue;
    const last = words[(i += meaning.rest.length)];
    const end = last.index + last[0].length;
    // "Don't" is not Don.
    if (!/^['’](?!(s|d|ll)\b)\p{L}/iu.test(text.slice(end, end + 5)) && !/\p{L}['’]$/u.test(before))
      spans.push({ start, end, name: meaning.id });
  }
  return spans;
}
