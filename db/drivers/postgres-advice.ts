import { InputError } from "../../src/engine/input-error.js";

/** Tested against an error's code and message, in this order. Hosts word the demand for TLS as they like. */
const ADVICE: [RegExp, string][] = [
  [/^ENOENT|^EACCES.*open|^EISDIR/, "Check the certificate files that DATABASE_URL names."],
  [
    /CERT|UNABLE_TO_VERIFY/,
    "Its certificate could not be verified. Check the host in DATABASE_URL, and add sslrootcert=FILE with your provider's CA certificate.",
  ],
  [
    /before secure TLS|not support (?:SSL|TLS)|WRONG_VERSION_NUMBER/i,
    "It did not accept TLS. Check the host and port in DATABASE_URL, and whether its sslmode is right for this server.",
  ],
  [
    /no encryption|SSL off|sslmode|insecure|(?:SSL|TLS)\b.{0,30}required|requires? (?:SSL|TLS)/i,
    "It seems to require TLS. Add ?sslmode=verify-full to DATABASE_URL, or ?sslmode=require to encrypt without verifying its certificate.",
  ],
];
const USUAL_ADVICE = "Check DATABASE_URL, and that PostgreSQL is running.";

/** Why the first connection failed, and what to do about it. */
export function cannotConnect(cause: Error & { code?: string }): InputError {
  const said = `${cause.code ?? ""} ${cause.message}`;
  const advice = ADVICE.find(([sign]) => sign.test(said))?.[1] ?? USUAL_ADVICE;
  const message = `Could not use the database (${cause.message || cause.code}). ${advice}`;
  return new InputError("DATABASE_UNREACHABLE", message, { cause });
}
