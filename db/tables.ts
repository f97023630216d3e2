import { sql } from "drizzle-orm";
import { type Db, rowsOf } from "./database.js";

/** Our tables, each after those that it refers to. Read from the database, so that none can be forgotten. */
export async function listTables(db: Db): Promise<string[]> {
  const tables = rowsOf<{ name: string; parents: string[] }>(
    await db.execute(sql`
      select t.relname::text as name, array(
        select p.relname::text from pg_constraint c join pg_class p on p.oid = c.confrelid where c.conrelid = t.oid
      ) as parents
      from pg_class t join pg_attribute a on a.attrelid = t.oid and a.attname = 'workspace'
      where t.relnamespace = 'public'::regnamespace and t.relkind = 'r' order by 1`),
  );
  const ordered: string[] = [];
  const seen = new Set<string>();
  const visit = (name: string) => {
    if (seen.has(name)) return;
    seen.add(name);
    tables.find((table) => table.name === name)?.parents.forEach(visit);
    ordered.push(name);
  };
  for (const { name } of tables) visit(name);
  return ordered;
}
