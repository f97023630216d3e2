import { createHash, randomBytes } from "node:crypto";
import { and, eq, getTableColumns } from "drizzle-orm";
import type { Db } from "./database.js";
import { apiTokens } from "./schema/tokens.js";

export type Token = Omit<typeof apiTokens.$inferSelect, "hash">;
type Grant = Omit<typeof apiTokens.$inferInsert, "id" | "hash">;

const { hash: _, ...shown } = getTableColumns(apiTokens);

function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** The secret is given here once, and is not stored. */
export async function createToken(db: Db, grant: Grant): Promise<Token & { secret: string }> {
  const id = `tok_${randomBytes(6).toString("hex")}`;
  const token = { id, ...grant, expiresAt: grant.expiresAt ?? null, person: grant.person ?? null };
  const secret = `suresend_${randomBytes(32).toString("base64url")}`;
  await db.insert(apiTokens).values({ ...token, hash: hashOf(secret) });
  return { ...token, secret };
}

export async function findToken(db: Db, secret: string): Promise<Token | undefined> {
  const [token] = await db
    .select(shown)
    .from(apiTokens)
    .where(eq(apiTokens.hash, hashOf(secret)));
  return token;
}

/** Everyone's, unless a person is given. */
export async function listTokens(db: Db, workspace: string, person?: string): Promise<Token[]> {
  return db
    .select(shown)
    .from(apiTokens)
    .where(and(eq(apiTokens.workspace, workspace), person ? eq(apiTokens.person, person) : undefined))
    .orderBy(apiTokens.createdAt);
}

/** False when the workspace has no such token. */
export async function revokeToken(db: Db, workspace: string, id: string): Promise<boolean> {
  const revoked = await db
    .delete(apiTokens)
    .where(and(eq(apiTokens.workspace, workspace), eq(apiTokens.id, id)))
    .returning({ id: apiTokens.id });
  return revoked.length > 0;
}
