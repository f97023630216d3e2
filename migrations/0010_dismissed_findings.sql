CREATE TABLE "dismissed_findings" (
	"workspace" text NOT NULL,
	"finding" text NOT NULL,
	"admin" text NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "dismissed_findings_workspace_finding_pk" PRIMARY KEY("workspace","finding")
);
