# SureSend on PostgreSQL. Put the Slack settings, POSTGRES_PASSWORD and SURESEND_DOCS in .env.
services:
  suresend:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgres://suresend@postgres/suresend
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      PORT: 3000
      SURESEND_DOCS: /docs
    volumes:
      - type: bind
        source: ${SURESEND_DOCS:?Set SURESEND_DOCS in .env to your docs folder}
        target: /docs
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      postgres:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: suresend
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username suresend
      interval: 3s
      retries: 20
    restart: unless-stopped

volumes:
  postgres:
