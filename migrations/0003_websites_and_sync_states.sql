CREATE TABLE "sync_states" (
	"workspace" text NOT NULL,
	"source" text NOT NULL,
	"cursor" text,
	"done" integer,
	"total" integer,
	CONSTRAINT "sync_states_workspace_source_pk" PRIMARY KEY("workspace","source")
);
--> statement-breakpoint
CREATE TABLE "websites" (
	"workspace" text NOT NULL,
	"name" text NOT NULL,
	"url" text NOT NULL,
	"added_by" text NOT NULL,
	CONSTRAINT "websites_workspace_name_pk" PRIMARY KEY("workspace","name")
);
