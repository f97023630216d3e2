/** All of the input, or undefined as soon as it is over the limit. The rest is never read. */
export async function readAtMost(input: AsyncIterable<Buffer>, bytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    size += chunk.length;
    if (size > bytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
