# docker compose up --build --wait, then open http://localhost:8000. See docs/deploying.md.
# It needs Docker Engine 25 and Compose 2.24, or newer.
name: okey

# Docker's default keeps every line for ever.
x-logging: &logging
  driver: json-file
  options: { max-size: 10m, max-file: "5" }

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  logging: *logging
  env_file:
    - { path: .env, required: false }
  environment:
    # These two would win over their files, if .env had them.
    DATABASE_URL: ""
    OKEY_SECRET_KEY: ""
    DATABASE_URL_FILE: /secrets/database-url
    OKEY_SECRET_KEY_FILE: /secrets/secret-key
    REDIS_URL: redis://redis:6379
    PROMETHEUS_MULTIPROC_DIR: /metrics
    OKEY_HTTPS: ${OKEY_HTTPS:-off}
    OKEY_ALLOWED_HOSTS: ${OKEY_ALLOWED_HOSTS:-localhost,127.0.0.1}
    OKEY_PROXIES: ${OKEY_PROXIES:-0}
    OKEY_RATE_LIMITS: ${OKEY_RATE_LIMITS:-on}
    OKEY_METRICS_TOKEN: ${OKEY_METRICS_TOKEN:-}
    # For forgotten passwords; see docs/accounts.md.
    OKEY_PUBLIC_URL: ${OKEY_PUBLIC_URL:-}
    OKEY_EMAIL_URL: ${OKEY_EMAIL_URL:-}
    OKEY_EMAIL_FROM: ${OKEY_EMAIL_FROM:-}
    OKEY_LOG_LEVEL: ${OKEY_LOG_LEVEL:-INFO}
  volumes:
    - secrets:/secrets:ro
    - counters:/metrics
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-pace: &pace
  interval: 20s
  timeout: 10s
  retries: 3
  start_period: 60s
  start_interval: 2s

services:
  # Makes the passwords on the first start, so that no installation has a default one.
  secrets:
    build: .
    logging: *logging
    volumes:
      - secrets:/secrets
    working_dir: /secrets
    entrypoint: [sh, -ec]
    command:
      - |
        for name in database-password secret-key; do
          [ -s $$name ] || python -c 'import secrets; print(secrets.token_urlsafe(48))' > $$name
        done
        echo "postgresql://okey:$$(cat database-password)@postgres/okey" > database-url

  postgres:
    image: postgres:17
    restart: unless-stopped
    logging: *logging
    # Parallel queries and vacuums need more than Docker's 64 MB.
    shm_size: 256mb
    # A failed row or its parameters could hold hidden tiles, so they stay out of the log.
    command: [postgres, --jit=off, --random_page_cost=1.1, --log_error_verbosity=terse, --log_min_error_statement=panic]
    environment:
      POSTGRES_USER: okey
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes:
      - secrets:/secrets:ro
      - postgres:/var/lib/postgresql/data
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *pace
      test: [CMD, pg_isready, --host=127.0.0.1, --username=okey]

  redis:
    image: redis:8
    restart: unless-stopped
    logging: *logging
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *pace
      test: [CMD, redis-cli, ping]

  migrate:
    <<: *app
    restart: "no"
    command: [migrate, --no-input]
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *app
    command: [web, --host=0.0.0.0]
    ports:
      - ${OKEY_LISTEN:-127.0.0.1:8000}:8000
    healthcheck:
      <<: *pace
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]

  worker:
    <<: *app
    command: [worker]
    healthcheck:
      <<: *pace
      test: [CMD, okeyserver, alive, moves]

  reviewer:
    <<: *app
    command: [worker, --queue=reviews]
    healthcheck:
      <<: *pace
      test: [CMD, okeyserver, alive, reviews]

  scheduler:
    <<: *app
    command: [scheduler]
    healthcheck:
      <<: *pace
      test: [CMD, okeyserver, alive, scheduler]

volumes:
  counters:
  postgres:
  secrets:
