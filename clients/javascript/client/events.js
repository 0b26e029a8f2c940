// Reads Server-Sent Events. EventSource cannot be used: it sends no token, and never says why it failed.

/**
 * Each event's name and parsed data. The events of a game or an account are named "message".
 * @param {AsyncIterable<Uint8Array>} chunks
 * @returns {AsyncGenerator<{name: string, data: any}>}
 */
export async function* eventsIn(chunks) {
  const decoder = new TextDecoder();
  let unread = "";
  for await (const chunk of chunks) {
    const frames = (unread + decoder.decode(chunk, { stream: true })).split("\n\n");
    unread = frames.pop() ?? "";
    for (const frame of frames) {
      const lines = frame.split("\n");
      /** @param {string} name */
      const field = (name) => lines.find((line) => line.startsWith(`${name}:`))?.slice(name.length + 1);
      const data = field("data");
      if (data) yield { name: field("event")?.trim() ?? "message", data: JSON.parse(data) };
    }
  }
}
