# The scaled-out deployment. It needs a .env file: see docs/hosts/hosting.md.
name: freecell-arena

x-arena: &arena
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://arena:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres:5432/arena
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env}
    FREECELL_URL: ${FREECELL_URL:?Set FREECELL_URL in .env, such as https://cards.example.org}
    # Caddy, and a CDN if there is one. Caddy drops the forwarded addresses of anyone else.
    FREECELL_PROXIES: ${FREECELL_PROXIES:-2}
    FREECELL_LOG_FORMAT: json
    FREECELL_BACKUP_DIR: /backups
  volumes: ["backups:/backups"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-worker-health: &worker-health
  test: celery -A config.celery inspect ping --destination celery@$$(hostname) --timeout 10
  interval: 60s
  timeout: 30s
  start_period: 60s

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    # To Caddy, a slash at the end of the address would mean that one page alone.
    command: sh -c 'FREECELL_URL=$${FREECELL_URL%/} exec caddy run --adapter caddyfile --config /etc/caddy/Caddyfile'
    ports: ["80:80", "443:443"]
    environment:
      FREECELL_URL: ${FREECELL_URL}
      FREECELL_CDN_RANGES: ${FREECELL_CDN_RANGES:-}
    networks: [border, default]
    volumes: ["./config/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: wget --quiet --spider http://127.0.0.1:2019/config/
      interval: 30s

  web:
    <<: *arena
    command: freecell-arena serve --host 0.0.0.0 --port 8000
    deploy: { replicas: 2 }
    healthcheck:
      test: python -c "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"
      interval: 10s
      timeout: 8s
      start_period: 180s

  results:
    <<: *arena
    command: celery -A config.celery worker --queues results --concurrency 2
    healthcheck: *worker-health

  analysis:
    <<: *arena
    command: celery -A config.celery worker --queues analysis --concurrency 1 --prefetch-multiplier 1
    healthcheck: *worker-health

  beat:
    <<: *arena
    command: celery -A config.celery beat

  migrate:
    <<: *arena
    command: freecell-arena migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    command: postgres -c max_connections=200
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username arena
      interval: 5s
      start_period: 60s

  # It holds nothing that the database cannot rebuild, so it needs no volume.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save "" --appendonly no
    healthcheck:
      test: redis-cli ping
      interval: 5s

networks:
  # On a network without IPv6, Docker would pass on every IPv6 visitor under one address of its own.
  border:
    enable_ipv6: true

volumes:
  backups:
  certificates:
  database:
