/** The refusal in an answer. Anything else comes from a proxy on the way. @param {Response} response @param {any} body */
export function problemIn({ status, headers }: Response, body: any): Problem;
export class Problem extends Error {
    /** @param {ProblemDocument} document @param {Headers} [headers] */
    constructor({ code, status, detail, errors, facts }: ProblemDocument, headers?: Headers);
    /** Whether an earlier try went unanswered. That try may have been carried out, and be the cause of this refusal. */
    repeated: boolean;
    code: string;
    status: number;
    detail: string;
    /** The field of the request that was wrong, if one was. */
    field: string | undefined;
    facts: Record<string, unknown>;
    retryAfterSeconds: number;
    /** Whether the same request may well succeed in a moment. */
    get passing(): boolean;
}
export type ProblemDocument = {
    /**
     * the server's, or `offline` if no answer came
     */
    code: string;
    status?: number | undefined;
    detail?: string | undefined;
    errors?: Record<string, string[]> | null | undefined;
    facts?: Record<string, unknown> | null | undefined;
};
