-- Unanswered edits and syncs of the docs folder become jobs. There are none before pg-boss has made its tables.
DO $$
BEGIN
	IF EXISTS (SELECT 1 FROM "folder_errands" WHERE "answer" IS NULL) THEN
		PERFORM pgboss.create_queue('docs.folder', '{"policy":"short","expireInSeconds":15,"retryLimit":8,"retryDelay":1,"retryBackoff":true}');
		INSERT INTO pgboss.job (id, name, data, singleton_key, policy, retry_limit, expire_in, created_on, start_after)
		SELECT "id", 'docs.folder', "errand" || jsonb_build_object('workspace', "workspace"), "id"::text, 'short', 8, interval '23 hours', "asked_at", "asked_at"
		FROM "folder_errands" WHERE "answer" IS NULL;
	END IF;
END $$;
--> statement-breakpoint
DROP TABLE "folder_errands" CASCADE;
