# Copy .env.example to .env and fill it in. Then: docker compose up --build --detach
name: farhand

x-farhand: &farhand
  image: farhand
  pull_policy: never
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  logging:
    driver: local

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: farhand
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, farhand]
      interval: 5s

  server:
    <<: *farhand
    build:
      context: ..
      dockerfile: infra/Dockerfile
    deploy:
      replicas: 2
    env_file: .env
    environment:
      DATABASE_URL: postgres://farhand:${POSTGRES_PASSWORD}@postgres/farhand
      FARHAND_URL: https://${FARHAND_DOMAIN:?Set it in .env}
      FARHAND_SECRET_KEY: ${FARHAND_SECRET_KEY:?Set it in .env}
      FARHAND_TRUSTED_PROXIES: uniquelocal
    tmpfs: [/tmp]
    networks: [default, database]
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4100/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s
      start_period: 60s

  # It depends on nothing, and holds no key but its own.
  watchdog:
    <<: *farhand
    command: [farhand-watchdog]
    environment:
      FARHAND_URL: https://${FARHAND_DOMAIN}
      FARHAND_WATCHDOG_SERVER: http://server:4100
      FARHAND_WATCHDOG_TOKEN: ${FARHAND_WATCHDOG_TOKEN:?Set it in .env}
      FARHAND_WATCHDOG_EVERY_SECONDS:
      FARHAND_WATCHDOG_LAG_MINUTES:
      FARHAND_WATCHDOG_QUIET_MINUTES:
      FARHAND_WATCHDOG_REVIEW_STEPS:
      FARHAND_ALERT_WEBHOOK_URL:
      FARHAND_ALERT_SMTP_URL:
      FARHAND_ALERT_EMAIL:
      FARHAND_ALERT_FROM:
    volumes: ["watchdog:/data"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      FARHAND_DOMAIN:
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]

networks:
  database:
    internal: true

volumes:
  postgres:
  watchdog:
  caddy:
