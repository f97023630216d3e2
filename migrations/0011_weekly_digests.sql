CREATE TABLE "digests" (
	"workspace" text NOT NULL,
	"week" text NOT NULL,
	"card" json,
	"shown" json NOT NULL,
	CONSTRAINT "digests_workspace_week_pk" PRIMARY KEY("workspace","week")
);
