import { sql } from "drizzle-orm";
import { InputError } from "../src/engine/input-error.js";
import { type Db, rowsOf } from "./database.js";
import { listTables } from "./tables.js";

const PAGE = 200;

/** A row as PostgreSQL writes it in JSON. It stays text, so that numbers and key order are kept exactly. */
export interface TableRow {
  table: string;
  json: string;
}

/** Drizzle records them in this table, and has no method that reads it. */
export async function migrationsApplied(db: Db): Promise<number> {
  const result = await db.execute(sql`select count(*)::int as count from drizzle.__drizzle_migrations`);
  return rowsOf<{ count: number }>(result)[0]?.count ?? 0;
}

/** Every row, parents before children. `tx` must be a transaction. */
export async function* readAllRows(tx: Db): AsyncGenerator<TableRow> {
  for (const table of await listTables(tx)) {
    const cursor = sql.identifier(`all_${table}`);
    await tx.execute(
      sql`declare ${cursor} cursor for select to_json(t.*)::text as json from ${sql.identifier(table)} t`,
    );
    for (;;) {
      const page = rowsOf<{ json: string }>(
        await tx.execute(sql`fetch ${sql.raw(`${PAGE}`)} from ${cursor}`),
      );
      for (const { json } of page) yield { table, json };
      if (page.length < PAGE) break;
    }
  }
}

/** Fills an empty database. `tx` must be a transaction, so that a bad row leaves it empty. */
export async function writeAllRows(tx: Db, rows: AsyncIterable<TableRow>): Promise<void> {
  const tables = await listTables(tx);
  for (const table of tables) {
    if (rowsOf(await tx.execute(sql`select 1 from ${sql.identifier(table)} limit 1`)).length === 0) continue;
    throw new InputError(
      "DATABASE_NOT_EMPTY",
      "This database already holds SureSend data. Import into a new database or data folder, before its first start.",
    );
  }
  let page: TableRow[] = [];
  for await (const row of rows) {
    if (!tables.includes(row.table)) throw new InputError("BAD_EXPORT", "The export names an unknown table.");
    if (page.length === PAGE || row.table !== page[0]?.table) {
      await insert(tx, page);
      page = [];
    }
    page.push(row);
  }
  await insert(tx, page);
  await catchUpSequences(tx);
}

async function insert(tx: Db, page: TableRow[]): Promise<void> {
  if (!page[0]) return;
  const table = sql.identifier(page[0].table);
  const json = `[${page.map((row) => row.json).join(",")}]`;
  await tx.execute(sql`
    insert into ${table} overriding system value
    select * from json_populate_recordset(null::${table}, ${json}::text::json)`);
}

async function catchUpSequences(tx: Db): Promise<void> {
  const counted = rowsOf<{ table: string; column: string }>(
    await tx.execute(sql`
      select table_name::text as table, column_name::text as column from information_schema.columns
      where table_schema = 'public' and (is_identity = 'YES' or column_default like 'nextval%')`),
  );
  for (const { table, column } of counted) {
    await tx.execute(sql`
      select setval(pg_get_serial_sequence(${table}, ${column}), max(${sql.identifier(column)}))
      from ${sql.identifier(table)}`);
  }
}
