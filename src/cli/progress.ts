/** One line that counts up on a terminal; in a log, a line for each tenth. */
export function showProgress(verb: string, done: number, total: number): void {
  const line = `${verb} ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(done < total ? `${line}\r` : `${line}\n`);
  else if (done === total || done % Math.ceil(total / 10) === 0) console.error(line);
}

const LOG_EVERY = 100;

/** As `showProgress`, for a total that grows as the work goes on. In a log, short work leaves no line. */
export function showGrowingProgress(verb: string, done: number, total: number): void {
  const line = `${verb} ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(`\x1b[K${done < total ? `${line}\r` : ""}`);
  else if (done % LOG_EVERY === 0) console.error(line);
}
