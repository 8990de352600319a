# Postgres, a server and two workers on one machine. SAT_IMAGE and POSTGRES_PASSWORD go in a file named .env beside this one.
name: satisfactory

x-sat: &sat
  image: ${SAT_IMAGE:?set SAT_IMAGE in .env}
  environment:
    SAT_DATABASE_URL: postgres://sat@postgres/sat?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: sat
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes: [data:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sat]
      interval: 2s
      retries: 30

  migrate:
    <<: *sat
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  server:
    <<: *sat
    command: [serve, --listen, ":8080"]
    ports: ["127.0.0.1:8080:8080"]

  worker:
    <<: *sat
    command: [work]
    deploy:
      replicas: 2
      resources:
        limits: { cpus: "2" }

volumes:
  data:
