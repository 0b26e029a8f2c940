// The lobby's own names for JSDoc comments.

/** What a section of the lobby is drawn from. */
interface Visit {
  /** Call it whenever there is something new. */
  show(...content: Content[]): unknown;
  /** Aborts when the visitor goes to another section. */
  signal: AbortSignal;
  id: string;
  query: Record<string, string | undefined>;
}

type Listed = Api["GameSummary"];
