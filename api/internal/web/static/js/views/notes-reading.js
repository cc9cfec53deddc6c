// What a line of notes became, on the home page and in the table's box alike.
import { Api } from '../lib/api.js';
import { button, fill, fold, h } from '../lib/dom.js';
import { secretTag } from './secret-tag.js';
import { reporting } from './toast.js';

/** @import { NotesLine, NotesReading } from '../types.js' */

/** @type {Record<string, string>} */
const kindNames = { talk: 'table talk', bent: 'for the audit' };

/**
 * @param {NotesReading} reading
 * @param {string} typed
 */
function becameView({ kind, text, secret, after }, typed) {
  return h(
    'li',
    { class: kind },
    secret && [secretTag({ secret }), ' '],
    kind !== 'move' && [h('span', { class: 'tag' }, kindNames[kind] ?? kind), ' '],
    Boolean(after) && [h('span', { class: 'tag' }, `after #${after}`), ' '],
    !(kind === 'narration' && text === typed.trim()) && h('bdi', {}, text),
  );
}

/**
 * @param {NotesLine} line
 * @param {(mended: string) => void} mend Is given the whole line as it is to be.
 */
export function readingView({ text, became = [], doubts = [], already }, mend) {
  const readings = became.filter(({ kind }) => kind !== 'joined').map((reading) => becameView(reading, text));
  return [
    already && readings.length === 0 && h('p', { class: 'hint' }, 'The campaign has this already.'),
    readings.length > 0 && h('ul', { class: 'became' }, readings),
    ...doubts.map((doubt) =>
      h(
        'p',
        { class: 'doubt' },
        doubt.text,
        (doubt.mends ?? []).map((each) => button(each.label, () => mend(each.text))),
      ),
    ),
  ];
}

/**
 * The whole shorthand of a ruleset, which is fetched when it is opened.
 * @param {string} token
 * @param {string} ruleset
 */
export function shorthandView(token, ruleset) {
  const list = h('dl', { class: 'shorthand' }, 'Loading…');
  void reporting(async () => {
    /** @type {{help: {write: string, means: string}[]}} */
    const { help } = await new Api(token).get('/shorthand', { ruleset });
    fill(
      list,
      help.flatMap(({ write, means }) => [h('dt', {}, h('code', {}, write)), h('dd', {}, means)]),
      h('dt', {}, 'Anything else'),
      h('dd', {}, 'Narration. The start of a name will do for a character.'),
    );
  })();
  return list;
}

/** @type {(token: string, ruleset: string) => HTMLElement} */
export const shorthandFold = (token, ruleset) => fold('What notes can say', () => shorthandView(token, ruleset), ruleset);
