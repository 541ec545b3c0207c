# The bot, with its SQLite database in a volume.
# Put DISCORD_TOKEN in .env, then: docker compose up -d --build
services:
  bot:
    build: .
    env_file: .env
    restart: unless-stopped
    stop_grace_period: 30s
    volumes:
      - data:/data

volumes:
  data:
    name: misfortune # the same under any folder's name, and as with `docker run -v misfortune:/data`
