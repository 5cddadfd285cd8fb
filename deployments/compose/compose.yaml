# A whole installation on one machine; see docs/deployments.md. Only the
# optional web view publishes a port, or can reach any outside network.
name: queens

x-queens: &queens
  image: queens
  pull_policy: never
  environment: &servers
    QUEENS_DATABASE_URL: postgres://queens:${POSTGRES_PASSWORD}@postgres/queens?sslmode=disable
    QUEENS_REDIS_URL: redis://:${REDIS_PASSWORD}@redis
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-role: &role
  <<: *queens
  restart: unless-stopped
  # A worker may need 15 s to commit its finished shards and hand back the rest.
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: queens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env, made with openssl rand -hex 24}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    restart: unless-stopped
    healthcheck:
      # Check over TCP. A new volume is set up by a temporary server, which would
      # pass a check on the unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=queens]
      interval: 2s
      start_period: 2m

  redis:
    image: redis:7
    command:
      - redis-server
      - --save
      - ""
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?put one in .env, made with openssl rand -hex 24}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 30s

  migrate:
    <<: *queens
    # The other services use the image that this one builds.
    build: { context: ../.., dockerfile: deployments/Dockerfile }
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }

  scheduler:
    <<: *role
    command: [scheduler, "--metrics=:9464"]

  worker:
    <<: *role
    # The workers share one machine, so each gets one slot by default, not one for every CPU.
    command: [worker, "--slots=${WORKER_SLOTS:-1}", "--metrics=:9464"]

  # The web view and the API: docker compose --profile web up
  serve:
    <<: *role
    profiles: [web]
    command: [serve, "--listen=:8080"]
    environment:
      <<: *servers
      # serve refuses to start without it. Compose cannot demand it, since it would do so for every profile.
      QUEENS_TOKEN: ${QUEENS_TOKEN:-}
    ports: ["127.0.0.1:8080:8080"]
    # A port cannot be published from an internal network.
    networks: [default, web]

  # Runs a single command, as in: docker compose run --rm cli status
  cli:
    <<: *queens
    profiles: [cli]
    command: [status]

networks:
  default:
    internal: true
  web:

volumes:
  postgres:
