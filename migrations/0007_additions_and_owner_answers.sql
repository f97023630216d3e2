CREATE TABLE "additions" (
	"workspace" text NOT NULL,
	"id" text NOT NULL,
	"state" text NOT NULL,
	"revision" integer NOT NULL,
	"sentence" text NOT NULL,
	"proposals" text[] NOT NULL,
	"subjects" text[] NOT NULL,
	"place" json,
	"audience" text[] NOT NULL,
	"written_to" text,
	"review_on" text NOT NULL,
	"trial" json NOT NULL,
	"shown" json NOT NULL,
	"askers" text[] NOT NULL,
	"steps" json NOT NULL,
	"card" json,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "additions_workspace_id_pk" PRIMARY KEY("workspace","id")
);
--> statement-breakpoint
CREATE TABLE "gap_statements" (
	"workspace" text NOT NULL,
	"check_id" text NOT NULL,
	"subject" text NOT NULL,
	"statement" text NOT NULL,
	CONSTRAINT "gap_statements_check_id_subject_pk" PRIMARY KEY("check_id","subject")
);
--> statement-breakpoint
ALTER TABLE "owner_questions" ADD COLUMN "answered_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "owner_questions" ADD COLUMN "ruling" json;--> statement-breakpoint
ALTER TABLE "owner_questions" ADD COLUMN "is_general" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "gap_statements" ADD CONSTRAINT "gap_statements_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "additions_by_state" ON "additions" USING btree ("workspace","state");