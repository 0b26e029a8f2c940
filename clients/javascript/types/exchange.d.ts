/**
 * Resolves when the answer begins. Its body then fails, too, after `silenceMs` with no byte.
 * @param {string} url
 * @param {RequestInit} init
 * @param {number} silenceMs
 */
export function exchange(url: string, init: RequestInit, silenceMs: number): Promise<{
    status: number;
    chunks: () => AsyncGenerator<Uint8Array<ArrayBuffer>, void, unknown>;
    whole: () => Promise<any>;
}>;
