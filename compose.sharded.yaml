# Two bot processes, a shard each, on one PostgreSQL.
# In .env, put DISCORD_TOKEN, POSTGRES_PASSWORD (letters and digits) and
# COMPOSE_FILE=compose.sharded.yaml. Then: docker compose up -d --build
x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    database:
      condition: service_healthy

x-database-url: &database-url
  MISFORTUNE_DATABASE_URL: postgresql://misfortune:${POSTGRES_PASSWORD:?set it in .env}@database/misfortune

services:
  shard-0:
    <<: *bot
    environment:
      <<: *database-url
      MISFORTUNE_SHARDS: 0/2
  shard-1:
    <<: *bot
    environment:
      <<: *database-url
      MISFORTUNE_SHARDS: 1/2
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: misfortune
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U misfortune
      interval: 5s

volumes:
  database:
