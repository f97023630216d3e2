CREATE TABLE "watch_settings" (
	"workspace" text PRIMARY KEY NOT NULL,
	"mode" text NOT NULL,
	"ai_reviewer" text
);
--> statement-breakpoint
CREATE TABLE "watched_replies" (
	"workspace" text NOT NULL,
	"id" text NOT NULL,
	"source" text NOT NULL,
	"ticket" text,
	"url" text,
	"author" text,
	"author_name" text NOT NULL,
	"by_ai" boolean NOT NULL,
	"mode" text NOT NULL,
	"sent_at" timestamp with time zone NOT NULL,
	"as_of" timestamp with time zone NOT NULL,
	"digest" text NOT NULL,
	"revision" integer NOT NULL,
	"state" text NOT NULL,
	"cause" text,
	"check_id" text,
	"flagged_check_id" text,
	"card" json,
	"sealed" text,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "watched_replies_workspace_id_pk" PRIMARY KEY("workspace","id")
);
--> statement-breakpoint
CREATE TABLE "watched_sources" (
	"workspace" text NOT NULL,
	"name" text NOT NULL,
	"kind" text NOT NULL,
	"since" timestamp with time zone NOT NULL,
	"cursor" timestamp with time zone NOT NULL,
	"look_back_cursor" timestamp with time zone,
	"look_back_until" timestamp with time zone,
	"failure" text,
	CONSTRAINT "watched_sources_workspace_name_pk" PRIMARY KEY("workspace","name")
);
--> statement-breakpoint
CREATE INDEX "watched_replies_by_time" ON "watched_replies" USING btree ("workspace","sent_at");--> statement-breakpoint
CREATE INDEX "watched_replies_by_age" ON "watched_replies" USING btree ("created_at");