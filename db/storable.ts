/** PostgreSQL's text holds no NUL. */
export function storable(text: string): string {
  return text.replaceAll("\0", "");
}
