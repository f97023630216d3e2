import { z } from "zod";
import { resultSchema } from "../engine/result.js";
import { MAX_BODY_BYTES } from "./json.js";
import { checkRequestSchema, errorSchema, fixAnswerSchema } from "./schemas.js";
import { VERSION } from "./version.js";

const SCHEMAS = {
  CheckRequest: checkRequestSchema,
  Result: resultSchema,
  FixAnswer: fixAnswerSchema,
  Error: errorSchema,
};

const ERRORS = {
  400: "The request is malformed, or the reply is empty or too long",
  401: "The token is missing, wrong or revoked",
  404: "There is no such ticket, or the token sees no tickets",
  413: `The body is over ${MAX_BODY_BYTES / 1024} kB`,
  429: "The token's rate limit is reached",
  502: "The help desk failed",
  503: "SureSend could not answer",
};

const RETRY_AFTER = { "Retry-After": { description: "Seconds to wait", schema: { type: "integer" } } };

function json(name: keyof typeof SCHEMAS): object {
  return { "application/json": { schema: { $ref: `#/components/schemas/${name}` } } };
}

function operation(operationId: string, summary: string, answer: keyof typeof SCHEMAS): object {
  const errors = Object.entries(ERRORS).map(([status, description]) => [
    status,
    { description, content: json("Error"), ...(["429", "503"].includes(status) && { headers: RETRY_AFTER }) },
  ]);
  return {
    operationId,
    summary,
    requestBody: { required: true, content: json("CheckRequest") },
    responses: {
      200: { description: "The reply was checked, whatever the verdict", content: json(answer) },
      ...Object.fromEntries(errors),
    },
  };
}

export function openApiDocument(): object {
  // Read as input, a schema allows unknown fields unless it is strict, so answers can gain fields.
  const schemas = Object.entries(SCHEMAS).map(([name, schema]) => {
    const { $schema: _, ...generated } = z.toJSONSchema(schema, { io: "input" });
    return [name, generated];
  });
  return {
    openapi: "3.1.0",
    info: { title: "SureSend", version: VERSION },
    security: [{ token: [] }],
    paths: {
      "/api/check": { post: operation("checkReply", "Check a draft reply against the docs", "Result") },
      "/api/fix": {
        post: operation("proposeDocFix", "Propose a fix to the doc behind a wrong reply", "FixAnswer"),
      },
    },
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: Object.fromEntries(schemas),
    },
  };
}
