// How far a stream has been heard, so that a new connection misses nothing and repeats nothing.

export class Place {
  #seq;
  /** The id of the last chat message. @type {number | undefined} */
  #chat;
  #fresh = true;

  /** @param {number} [after] */
  constructor(after) {
    this.#seq = after;
  }

  /** The parameters of a new connection. */
  resume() {
    this.#fresh = true;
    return { ...(this.#seq != null && { after: this.#seq }), ...(this.#chat != null && { chat_after: this.#chat }) };
  }

  /** Moves past an event, unless it has been heard before. @param {string} name @param {any} data */
  advance(name, data) {
    if (name === "chat") {
      if (data.id <= (this.#chat ?? 0)) return false;
      this.#chat = data.id;
    } else if (name === "message") {
      // A snapshot opens a stream that cannot be resumed, and replaces all that was heard.
      const restart = this.#fresh && data.type === "snapshot";
      this.#fresh = false;
      if (!restart && data.seq <= (this.#seq ?? -1)) return false;
      this.#seq = data.seq;
    }
    return true;
  }
}
