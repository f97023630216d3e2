export const ADDRESS_RULE =
  "start with https://, or with http:// only for this computer (127.0.0.1 or localhost)";

/** The address without a closing slash, if a token can be sent there safely. */
export function serverAddress(given: string): string | undefined {
  if (!URL.canParse(given.trim())) return undefined;
  const { protocol, hostname, origin, pathname, username } = new URL(given.trim());
  const isLoopback = ["127.0.0.1", "localhost", "[::1]"].includes(hostname);
  const isSafe = protocol === "https:" || (protocol === "http:" && isLoopback);
  return isSafe && !username ? origin + pathname.replace(/\/+$/, "") : undefined;
}
