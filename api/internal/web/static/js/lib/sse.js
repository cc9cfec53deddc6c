/** @typedef {{event: string, data: string}} Message */

/**
 * Reads server-sent events until the stream ends. EventSource cannot send a token in a header.
 * @param {ReadableStream<Uint8Array>} body
 * @param {() => void} onSound Called whenever anything arrives, a heartbeat too.
 * @returns {AsyncGenerator<Message[]>} The messages that came together.
 */
export async function* readEvents(body, onSound) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unread = '';
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return;
    onSound();
    const blocks = (unread + decoder.decode(value, { stream: true })).split('\n\n');
    unread = blocks.pop() ?? '';
    yield blocks.map(parse).filter((message) => message.data);
  }
}

/** @param {string} block */
function parse(block) {
  const lines = block.split('\n');
  /** @param {string} name */
  const values = (name) => lines.filter((line) => line.startsWith(`${name}:`)).map((line) => line.slice(name.length + 1).replace(/^ /, ''));
  return { event: values('event')[0] ?? 'message', data: values('data').join('\n') };
}
