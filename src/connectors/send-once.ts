import { ConnectorError, type SendOutcome, type TicketReply } from "./connector.js";
import { type Service, ServiceError } from "./service.js";

/** A message on a ticket. */
export interface Posted {
  id: string;
  author: string;
  text: string;
  visibility: TicketReply["visibility"];
  /** Milliseconds, by the help desk's clock. */
  at: number;
}

export interface Sending {
  /** The ticket's messages, at least as far back as the attempt. */
  look(): Promise<Posted[]>;
  post(): Promise<void>;
  /** The help desk refuses a second post once one has arrived, so trying again cannot double it. */
  repeatable: boolean;
}

export const CLOCK_DRIFT_MS = 60_000;
const LOOKS = 3;

/** The messages that are this reply. Help desks change white space and may add a signature. */
export function copiesOf(reply: TicketReply, messages: Posted[], drift = CLOCK_DRIFT_MS): Posted[] {
  const bare = (text: string): string => text.normalize("NFKC").replace(/\s/g, "");
  const since = Math.floor(reply.since.getTime() / 1000) * 1000 - drift;
  return messages.filter(
    ({ author, visibility, at, text }) =>
      author === reply.agent.id &&
      visibility === reply.visibility &&
      at >= since &&
      bare(text).startsWith(bare(reply.text)),
  );
}

/** Posts a reply so that it cannot arrive twice, and says "failed" only when it surely did not arrive. */
export async function sendOnce(
  service: Service,
  reply: TicketReply,
  prepare: () => Promise<Sending>,
): Promise<SendOutcome> {
  let doubt: string | undefined;
  try {
    const { look, post, repeatable } = await prepare();
    const before = await look();
    if (copiesOf(reply, before, 0).length > 0) return { state: "sent" };
    const known = new Set(before.map(({ id }) => id));

    for (let posts = repeatable ? 2 : 1; posts > 0; posts--) {
      try {
        await post();
        return { state: "sent" };
      } catch (error) {
        if (error instanceof ServiceError && error.inDoubt) doubt ??= error.message;
        if (!doubt) throw error;
      }
      for (let looks = 1; looks <= LOOKS; looks++) {
        await service.pause(looks);
        if (copiesOf(reply, await look()).some(({ id }) => !known.has(id))) return { state: "sent" };
      }
    }
  } catch (error) {
    if (!doubt) return { state: "failed", cause: causeOf(error) };
  }
  return { state: "unknown", cause: `${doubt} Look at the ticket before you send it again.` };
}

function causeOf(error: unknown): string {
  if (error instanceof ServiceError && error.status === 409) {
    return "The ticket changed just as the reply was going out. Read it, then check the reply again.";
  }
  return error instanceof ConnectorError
    ? error.message
    : "The reply could not be prepared for the help desk.";
}
