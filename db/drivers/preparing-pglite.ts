import {
  type messages,
  PGlite,
  parse,
  protocol,
  type QueryOptions,
  type Results,
  type Transaction,
} from "@electric-sql/pglite";

const { serialize } = protocol;

/** Nothing tells a plan that its table has grown, so all are made afresh after this many queries. */
const QUERIES_PER_PLAN = 2000;
/** A longer one is a batch, whose plan is large and whose size seldom comes again. */
const LONGEST_KEPT = 8000;

interface Statement {
  name: string;
  parameterTypes: number[];
}

/**
 * PGlite parses and plans every query anew, in six messages, and has no setting for prepared statements.
 * That is most of a small query's time, and nine tenths of it on the job queue's many partitions.
 */
export class PreparingPglite extends PGlite {
  readonly #statements = new Map<string, Statement>();
  #queries = 0;

  override async query<Row>(text: string, params?: unknown[], options?: QueryOptions): Promise<Results<Row>> {
    // The steps that PGlite's own `query` takes. No public method waits for a transaction without opening one.
    await this._checkReady();
    return this._runExclusiveTransaction(() => this.#run(text, params, options));
  }

  override transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return super.transaction((tx) => {
      const query: Transaction["query"] = (...args) => (tx.closed ? tx.query(...args) : this.#run(...args));
      return work(Object.assign(Object.create(tx), { query }));
    });
  }

  #run<Row>(text: string, params: unknown[] = [], options?: QueryOptions): Promise<Results<Row>> {
    return this.runExclusive(async () => {
      if (++this.#queries % QUERIES_PER_PLAN === 0) await this.#forgetStatements();
      const { name, parameterTypes } = this.#statements.get(text) ?? (await this.#prepare(text));
      const values = params.map((value, at) =>
        value === null || value === undefined
          ? null
          : (this.serializers[parameterTypes[at] ?? 0] ?? String)(value),
      );
      const answer = await this.#send(
        serialize.bind({ statement: name, values }),
        serialize.describe({ type: "P" }),
        serialize.execute(),
      );
      return parse.parseResults(answer, this.parsers, options)[0] as Results<Row>;
    });
  }

  async #prepare(text: string): Promise<Statement> {
    const name = text.length <= LONGEST_KEPT ? `query_${this.#queries}` : "";
    const answer = await this.#send(serialize.parse({ name, text }), serialize.describe({ type: "S", name }));
    const statement = { name, parameterTypes: parse.parseDescribeStatementResults(answer) };
    if (name) this.#statements.set(text, statement);
    return statement;
  }

  async #forgetStatements(): Promise<void> {
    const closings = [...this.#statements.values()].map(({ name }) => serialize.close({ type: "S", name }));
    this.#statements.clear();
    await this.#send(...closings);
  }

  #send(...parts: Uint8Array[]): Promise<messages.BackendMessage[]> {
    return this.execProtocolStream(Buffer.concat([...parts, serialize.sync()]));
  }
}
