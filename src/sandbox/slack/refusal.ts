/** Something that real Slack would not do. `code` is the Web API's `error`. */
export class SlackRefusal extends Error {
  constructor(
    readonly code: string,
    readonly detail?: string,
  ) {
    super(detail ? `${code}: ${detail}` : code);
    this.name = "SlackRefusal";
  }
}
