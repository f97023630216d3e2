CREATE TABLE "model_cache" (
	"workspace" text NOT NULL,
	"key" text NOT NULL,
	"provider" text NOT NULL,
	"model" text NOT NULL,
	"answer" text NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "model_cache_workspace_key_pk" PRIMARY KEY("workspace","key")
);
--> statement-breakpoint
CREATE TABLE "model_spend" (
	"workspace" text NOT NULL,
	"day" date NOT NULL,
	"via" text NOT NULL,
	"tokens" bigint NOT NULL,
	"calls" integer NOT NULL,
	CONSTRAINT "model_spend_workspace_day_via_pk" PRIMARY KEY("workspace","day","via")
);
--> statement-breakpoint
CREATE TABLE "rate_windows" (
	"workspace" text NOT NULL,
	"asker" text NOT NULL,
	"ends_at" timestamp with time zone NOT NULL,
	"requests" integer NOT NULL,
	CONSTRAINT "rate_windows_workspace_asker_pk" PRIMARY KEY("workspace","asker")
);
--> statement-breakpoint
CREATE TABLE "approvals" (
	"workspace" text NOT NULL,
	"check_id" text PRIMARY KEY NOT NULL,
	"which" text NOT NULL,
	"record" json NOT NULL,
	"override_reason" text,
	"created_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "checks" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace" text NOT NULL,
	"asker" text NOT NULL,
	"via" text NOT NULL,
	"kind" text NOT NULL,
	"first_id" text NOT NULL,
	"state" text NOT NULL,
	"text" text NOT NULL,
	"verdict" text NOT NULL,
	"record" json,
	"place" json,
	"ticket" json,
	"sealed" text,
	"feedback" text,
	"created_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "citations" (
	"workspace" text NOT NULL,
	"check_id" text NOT NULL,
	"path" text NOT NULL,
	"title" text NOT NULL,
	"hash" text NOT NULL,
	"audience" json NOT NULL,
	"caused_hold" boolean NOT NULL,
	CONSTRAINT "citations_check_id_path_pk" PRIMARY KEY("check_id","path")
);
--> statement-breakpoint
CREATE TABLE "doc_gaps" (
	"workspace" text NOT NULL,
	"check_id" text NOT NULL,
	"question" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "errands" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace" text NOT NULL,
	"sealed" text,
	"runs" integer DEFAULT 0 NOT NULL,
	"created_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "owner_questions" (
	"workspace" text NOT NULL,
	"check_id" text PRIMARY KEY NOT NULL,
	"errand" text NOT NULL,
	"owner" text NOT NULL,
	"question" text NOT NULL,
	"answer" text,
	"answer_errand" text,
	"created_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sends" (
	"workspace" text NOT NULL,
	"check_id" text NOT NULL,
	"attempt" integer NOT NULL,
	"errand" text NOT NULL,
	"destination" text NOT NULL,
	"state" text NOT NULL,
	"cause" text,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "sends_check_id_attempt_pk" PRIMARY KEY("check_id","attempt")
);
--> statement-breakpoint
CREATE TABLE "doc_sections" (
	"workspace" text NOT NULL,
	"source" text NOT NULL,
	"id" text NOT NULL,
	"name" text NOT NULL,
	"audience" jsonb,
	CONSTRAINT "doc_sections_workspace_source_id_pk" PRIMARY KEY("workspace","source","id")
);
--> statement-breakpoint
CREATE TABLE "doc_sources" (
	"workspace" text NOT NULL,
	"name" text NOT NULL,
	"default_owner" text,
	"added_at" timestamp with time zone DEFAULT now() NOT NULL,
	"synced_at" timestamp with time zone,
	"failure" text,
	CONSTRAINT "doc_sources_workspace_name_pk" PRIMARY KEY("workspace","name")
);
--> statement-breakpoint
CREATE TABLE "doc_versions" (
	"workspace" text NOT NULL,
	"path" text NOT NULL,
	"hash" text NOT NULL,
	"text" text NOT NULL,
	"saved_at" timestamp with time zone NOT NULL,
	"saved_by" text,
	CONSTRAINT "doc_versions_workspace_path_hash_pk" PRIMARY KEY("workspace","path","hash")
);
--> statement-breakpoint
CREATE TABLE "docs" (
	"workspace" text NOT NULL,
	"path" text NOT NULL,
	"source" text NOT NULL,
	"origin" text NOT NULL,
	"fingerprint" text NOT NULL,
	"section" text,
	"hash" text,
	"body_hash" text,
	"verified_hash" text,
	"meta" jsonb NOT NULL,
	"set_in_slack" jsonb NOT NULL,
	"unreadable" text,
	"unreadable_text" text,
	"gone" boolean NOT NULL,
	"removed_by" text,
	"changed_at" timestamp with time zone NOT NULL,
	"changed_by" text,
	"revision" bigint NOT NULL,
	CONSTRAINT "docs_workspace_path_pk" PRIMARY KEY("workspace","path")
);
--> statement-breakpoint
CREATE TABLE "folder_errands" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace" text NOT NULL,
	"errand" jsonb NOT NULL,
	"taken" boolean DEFAULT false NOT NULL,
	"answer" jsonb,
	"asked_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shelves" (
	"workspace" text PRIMARY KEY NOT NULL,
	"revision" bigint NOT NULL,
	"departed_owners" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"announcement_channels" jsonb DEFAULT '[]'::jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "audits" (
	"workspace" text NOT NULL,
	"admin" text NOT NULL,
	"id" text NOT NULL,
	"findings" json,
	"card" json,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "audits_workspace_admin_pk" PRIMARY KEY("workspace","admin")
);
--> statement-breakpoint
CREATE TABLE "fixes" (
	"workspace" text NOT NULL,
	"id" text NOT NULL,
	"state" text NOT NULL,
	"revision" integer NOT NULL,
	"change" json,
	"sides" json NOT NULL,
	"shown" json NOT NULL,
	"askers" text[] NOT NULL,
	"misled" integer NOT NULL,
	"rehearsed" integer NOT NULL,
	"steps" json NOT NULL,
	"paste" json,
	"card" json,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "fixes_workspace_id_pk" PRIMARY KEY("workspace","id")
);
--> statement-breakpoint
CREATE TABLE "api_tokens" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace" text NOT NULL,
	"name" text NOT NULL,
	"hash" text NOT NULL,
	"audience" json NOT NULL,
	"tickets" boolean NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "api_tokens_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "done_once" (
	"workspace" text NOT NULL,
	"key" text NOT NULL,
	"until" timestamp with time zone NOT NULL,
	CONSTRAINT "done_once_workspace_key_pk" PRIMARY KEY("workspace","key")
);
--> statement-breakpoint
CREATE TABLE "workspaces" (
	"workspace" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"installation" text,
	"installed_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "citations" ADD CONSTRAINT "citations_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "doc_gaps" ADD CONSTRAINT "doc_gaps_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "owner_questions" ADD CONSTRAINT "owner_questions_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sends" ADD CONSTRAINT "sends_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "model_cache_created" ON "model_cache" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "checks_by_asker" ON "checks" USING btree ("workspace","asker","created_at");--> statement-breakpoint
CREATE INDEX "checks_by_age" ON "checks" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "citations_by_doc" ON "citations" USING btree ("workspace","path");--> statement-breakpoint
CREATE INDEX "doc_gaps_by_check" ON "doc_gaps" USING btree ("check_id");--> statement-breakpoint
CREATE INDEX "errands_by_age" ON "errands" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "docs_by_revision" ON "docs" USING btree ("workspace","revision","path");--> statement-breakpoint
CREATE INDEX "docs_by_origin" ON "docs" USING btree ("workspace","source","origin");--> statement-breakpoint
CREATE INDEX "fixes_by_state" ON "fixes" USING btree ("workspace","state");--> statement-breakpoint
CREATE INDEX "done_once_until" ON "done_once" USING btree ("until");