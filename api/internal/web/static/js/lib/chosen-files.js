// What is sent of the files and folders that a person drops or picks. A Foundry world also holds gigabytes of maps and
// its users' passwords, so only its chat leaves the browser.

/** @typedef {{path: string, open: () => Promise<File>}} Found */

/**
 * @typedef {object} Source One import's worth of files.
 * @property {string} label What to call it on the page.
 * @property {string} name What titles the campaign if the log does not.
 * @property {File[]} files
 */

const storeFile = /^(CURRENT|MANIFEST-\d+|\d+\.(ldb|sst|log))$/;
const chatFile = /^(messages|chat)\.db$/;
const logFile = /\.(html?|mhtml|jsonl?|txt|csv|tsv|xlsx|zip|gz)$/i;
// A store's log sits seven deep in a Foundry data folder: foundry/Data/worlds/mill/data/messages/000003.log.
const deepest = 8;

/** @param {string} path */
const baseOf = (path) => path.slice(path.lastIndexOf('/') + 1);
/** @param {string} path */
const folderOf = (path) => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

/** @param {Iterable<File>} files */
export function picked(files) {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, open: async () => file }));
}

/**
 * Must be called within the drop's event, after which the browser forgets what was dropped.
 * @param {DataTransfer} transfer
 * @returns {Promise<Found[]>}
 */
export async function dropped(transfer) {
  const walks = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry, entry.name) : picked(file ? [file] : []);
  });
  return (await Promise.all(walks)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @param {string} path
 * @returns {Promise<Found[]>}
 */
async function walk(entry, path) {
  if (entry.isFile)
    return [{ path, open: () => new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) }];
  if (path.split('/').length >= deepest) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (let before = -1; entries.length > before;) {
    before = entries.length;
    entries.push(...(await new Promise((resolve, reject) => reader.readEntries(resolve, reject))));
  }
  /** @param {string} name */
  const has = (name) => entries.some((each) => each.name === name);
  const only = has('world.json') ? 'data' : has('worlds') ? 'worlds' : '';
  const wanted = entries.filter((each) => each.isFile || !only || each.name === only);
  return (await Promise.all(wanted.map((each) => walk(each, `${path}/${each.name}`)))).flat();
}

/**
 * The folder that a file of a world's chat belongs to, or undefined for any other file.
 * @param {string} path
 */
function dataFolderOf(path) {
  const [folder, base] = [folderOf(path), baseOf(path)];
  if (chatFile.test(base)) return folder;
  if (!storeFile.test(base)) return undefined;
  return baseOf(folder) === 'messages' || folder === '' ? folderOf(folder) : undefined;
}

/**
 * Returns one source, or one for each of several worlds.
 * @param {Found[]} found
 * @returns {Promise<Source[]>}
 */
export async function sourcesAmong(found) {
  const seen = found.filter(({ path }) => !/(^|\/)(\.|__MACOSX\/)|_files\//.test(path));
  /** @type {Map<string, Found[]>} */
  const worlds = new Map();
  for (const each of seen) {
    const data = dataFolderOf(each.path);
    if (data !== undefined) worlds.set(data, [...(worlds.get(data) ?? []), each]);
  }
  const loose = seen.filter(({ path }) => !path.includes('/') && dataFolderOf(path) === undefined && isLooseLog(path, worlds.size > 0));
  if (worlds.size === 0) {
    const logs = [...loose, ...logsInFolders(seen)];
    if (logs.length === 0)
      throw new Error('There is no log here. A Foundry world keeps its chat in data/messages, data/messages.db or data/chat.db.');
    return [await sourceOf(logs, logs.length > 1 ? (logs[0].path.match(/^[^/]*(?=\/)/)?.[0] ?? '') : '')];
  }
  return Promise.all(
    [...worlds].map(async ([data, chat]) => {
      const world = baseOf(data) === 'data' ? folderOf(data) : data;
      const title = await titleIn(seen.find(({ path }) => folderOf(path) === world && baseOf(path) === 'world.json'));
      return sourceOf([...chat, ...loose], title || baseOf(world));
    }),
  );
}

/**
 * Somebody who selects all that is in a world's folders means only its chat.
 * @param {string} name
 * @param {boolean} besideChat
 */
function isLooseLog(name, besideChat) {
  return !/^(users\.db|world\.json)$/.test(name) && (!besideChat || logFile.test(name));
}

/**
 * The logs at the top of folders that are no world's.
 * @param {Found[]} found
 */
function logsInFolders(found) {
  const worlds = found.filter(({ path }) => baseOf(path) === 'world.json').map(({ path }) => folderOf(path));
  const atTop = found.filter(({ path }) => path.split('/').length === 2 && !worlds.includes(folderOf(path)) && folderOf(path) !== 'users');
  const store = atTop.filter(({ path }) => storeFile.test(baseOf(path)));
  return store.length > 0 ? store : atTop.filter(({ path }) => logFile.test(path));
}

/**
 * @param {Found[]} found
 * @param {string} folderName
 * @returns {Promise<Source>}
 */
async function sourceOf(found, folderName) {
  const files = await Promise.all(found.map((each) => each.open()));
  files.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const name = folderName || (files.find((file) => !storeFile.test(file.name))?.name ?? '');
  return { files, name, label: folderName || (files.length > 1 ? `${files.length} files` : files[0].name) };
}

/** @param {Found | undefined} manifest */
async function titleIn(manifest) {
  try {
    const { title } = JSON.parse((await (await manifest?.open())?.slice(0, 1 << 20).text()) ?? '{}');
    return typeof title === 'string' ? title.trim().slice(0, 200) : '';
  } catch {
    return '';
  }
}

/**
 * A request's body: one file as it is, or several as a form.
 * @param {Source} source
 */
export function bodyOf({ files }) {
  if (files.length === 1) return files[0];
  const form = new FormData();
  for (const file of files) form.append('file', file, file.name);
  return form;
}

/**
 * A browser will not send a file that changed after it was chosen, and reports that as the network's failure.
 * @param {Source} source
 * @returns {Promise<string | undefined>} The name of one such file.
 */
export async function staleFileOf({ files }) {
  for (const file of files) {
    try {
      await file.stream().getReader().read();
    } catch {
      return file.name;
    }
  }
  return undefined;
}
