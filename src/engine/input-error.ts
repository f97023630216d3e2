/** A fault in what someone gave us. The message names the cause and the next step, and is safe to show. */
export class InputError extends Error {
  override name = "InputError";

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
