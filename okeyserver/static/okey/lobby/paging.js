// A list that is read from the server a few entries at a time.

import { load } from "../lib/api.js";
import { button } from "../lib/dom.js";
import { trying } from "../lib/notices.js";
import { t } from "../lib/words.js";

/** @import { Query } from "../client/connection.js" */

const PAGE = 25;
// A filter may let few entries through. After this many pages, the reader is asked before more are read.
const MOST_PAGES_AT_ONCE = 8;

/** @template Entry */
export class PagedList {
  /** @type {Entry[]} */
  #read = [];
  /** @type {Query | null} */
  #next = null;
  #wanted;
  #source;
  #readings = 0;

  /** @param {{path: string, query: Query, step: number, keep?: (entry: Entry) => boolean}} source */
  constructor(source) {
    this.#source = source;
    this.#wanted = source.step;
  }

  get entries() {
    return this.#read.slice(0, this.#wanted);
  }

  get expanded() {
    return this.#wanted > this.#source.step;
  }

  /** Reads as much as is shown again, from the top. */
  refresh() {
    return this.#fill([], { limit: PAGE, ...this.#source.query });
  }

  /** The button that shows more, if there may be more. @param {() => void} redraw */
  drawMore(redraw) {
    const more = trying(async () => {
      this.#wanted = this.entries.length + this.#source.step;
      await this.#fill(this.#read, this.#next);
      redraw();
    });
    return (this.#read.length > this.#wanted || this.#next !== null) && button(".link.more", t("more"), more);
  }

  /** @param {Entry[]} entries @param {Query | null} query */
  async #fill(entries, query) {
    const { path, keep = () => true } = this.#source;
    const reading = ++this.#readings;
    for (let pages = 0; query && entries.length < this.#wanted && pages < MOST_PAGES_AT_ONCE; pages++) {
      const { results, next } = await load(path, query);
      entries = [...entries, ...results.filter(keep)];
      query = next && Object.fromEntries(new URL(next).searchParams);
    }
    // A slow answer must not undo a later one.
    if (reading === this.#readings) [this.#read, this.#next] = [entries, query];
  }
}
