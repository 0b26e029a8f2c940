/**
 * Each event's name and parsed data. The events of a game or an account are named "message".
 * @param {AsyncIterable<Uint8Array>} chunks
 * @returns {AsyncGenerator<{name: string, data: any}>}
 */
export function eventsIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<{
    name: string;
    data: any;
}>;
