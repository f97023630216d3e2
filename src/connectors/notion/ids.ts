/** The id in a Notion link, or a bare id, as 32 hex digits. */
export function notionIdIn(linkOrId: string): string | undefined {
  // A query names a view, and a fragment a block.
  const path = linkOrId.split(/[?#]/)[0] ?? "";
  const id = /([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})\W*$/i.exec(path)?.[1];
  return id && bareId(id);
}

export function bareId(id: string): string {
  return id.replaceAll("-", "").toLowerCase();
}
