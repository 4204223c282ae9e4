# Two web processes, on ports 8001 and 8002 of this machine, for the nginx of nginx.conf.
# Put POSTGRES_PASSWORD and VEILLEE_SITE_URL in deploy/.env, then: docker compose up --detach
name: veillee

x-site: &site
  build: { context: .., dockerfile: deploy/Dockerfile }
  env_file: .env
  environment:
    DATABASE_URL: postgres://veillee:${POSTGRES_PASSWORD:?use letters and digits only}@postgres/veillee
    REDIS_URL: redis://redis:6379/0
    VEILLEE_SITE_URL: ${VEILLEE_SITE_URL:?such as https://veillee.example.org}
  volumes: [data:/data]

x-part: &part
  <<: *site
  restart: unless-stopped
  depends_on:
    prepare: { condition: service_completed_successfully }

services:
  prepare:
    <<: *site
    command: prepare
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
  web-1:
    <<: *part
    command: web --host 0.0.0.0
    ports: ["127.0.0.1:8001:8000"]
  web-2:
    <<: *part
    command: web --host 0.0.0.0
    ports: ["127.0.0.1:8002:8000"]
  worker:
    <<: *part
    command: worker
  beat:
    <<: *part
    command: beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: veillee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username veillee
      interval: 2s
      retries: 30
  redis:
    # It holds nothing that the site cannot do without, so it saves nothing.
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
