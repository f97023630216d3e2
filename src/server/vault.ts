import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../engine/input-error.js";
import type { Settings } from "../settings/settings.js";
import type { Vault } from "../workflows/ports.js";

const CIPHER = "aes-256-gcm";
const FORMAT = "v1.";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** `open` throws WRONG_KEY on what was sealed with another secret, or altered. */
export function createVault(secret: string): Vault {
  const key = Buffer.from(hkdfSync("sha256", secret, "", "suresend vault", 32));
  return {
    seal(text) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const sealed = Buffer.concat([nonce, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]);
      return FORMAT + sealed.toString("base64url");
    },
    open(sealed) {
      try {
        const bytes = Buffer.from(sealed.slice(FORMAT.length), "base64url");
        const nonce = bytes.subarray(0, NONCE_BYTES);
        const cipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
        cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
        return Buffer.concat([
          cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)),
          cipher.final(),
        ]).toString();
      } catch (cause) {
        throw new InputError(
          "WRONG_KEY",
          "This was encrypted with another key. Set SURESEND_ENCRYPTION_KEY to that one.",
          { cause },
        );
      }
    },
  };
}

export function vaultFor({ storage, slack }: Pick<Settings, "storage" | "slack">): Vault {
  if (storage.encryptionKey) return createVault(storage.encryptionKey);
  // Replicas share no folder, but they do share this secret, and it is not in the database.
  if (storage.databaseUrl && slack?.botToken) return createVault(slack.botToken);
  return createVault(keyKeptIn(storage.dataFolder));
}

function keyKeptIn(folder: string): string {
  const file = join(folder, "encryption-key");
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flag: "wx", flush: true });
  }
  return readFileSync(file, "utf8").trim();
}
