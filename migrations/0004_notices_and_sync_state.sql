CREATE TABLE "sync_leases" (
	"workspace" text NOT NULL,
	"source" text NOT NULL,
	"holder" text NOT NULL,
	"until" timestamp with time zone NOT NULL,
	CONSTRAINT "sync_leases_workspace_source_pk" PRIMARY KEY("workspace","source")
);
--> statement-breakpoint
CREATE TABLE "notices" (
	"workspace" text NOT NULL,
	"channel" text NOT NULL,
	"ts" text NOT NULL,
	"person" text,
	"change" jsonb NOT NULL,
	"shown" json NOT NULL,
	CONSTRAINT "notices_workspace_channel_ts_pk" PRIMARY KEY("workspace","channel","ts")
);
--> statement-breakpoint
CREATE TABLE "answers_given" (
	"workspace" text NOT NULL,
	"check_id" text PRIMARY KEY NOT NULL,
	"given" json NOT NULL
);
--> statement-breakpoint
ALTER TABLE "doc_sources" ADD COLUMN "behind" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "doc_versions" ADD COLUMN "keep_until" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "answers_given" ADD CONSTRAINT "answers_given_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
-- Notices from before this migration were not recorded, and their buttons need the versions that they compare.
UPDATE "doc_versions" SET "keep_until" = now() + interval '1 year';
