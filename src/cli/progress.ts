/** One line that counts up on a terminal; in a log, a line for each tenth. */
export function showProgress(verb: string, done: number, total: number): void {
  const line = `${verb} ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(done < total ? `${line}\r` : `${line}\n`);
  else if (done === total || done % Math.ceil(total / 10) === 0) console.error(line);
}
