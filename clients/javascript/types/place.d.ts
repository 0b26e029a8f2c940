export class Place {
    /** @param {number} [after] */
    constructor(after?: number);
    /** The parameters of a new connection. */
    resume(): {
        chat_after?: number | undefined;
        after?: number | undefined;
    };
    /** Moves past an event, unless it has been heard before. @param {string} name @param {any} data */
    advance(name: string, data: any): boolean;
    #private;
}
