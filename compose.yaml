# A scaled-out site, to put behind a proxy on this machine. See docs/operators/scaling-out.md.

x-clubnight: &clubnight
  build: .
  restart: unless-stopped
  volumes: ["data:/data"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  environment:
    CLUBNIGHT_URL: ${CLUBNIGHT_URL:?the public address, such as https://club.example.org}
    DATABASE_URL: postgres://clubnight:${POSTGRES_PASSWORD:?letters and digits}@postgres/clubnight
    REDIS_URL: redis://redis:6379/0
    # Only this machine can reach the published port, so the proxy is all that connects.
    FORWARDED_ALLOW_IPS: "172.16.0.0/12,192.168.0.0/16"

services:
  web:
    <<: *clubnight
    ports: ["127.0.0.1:8000:8000"]
  clocks:
    <<: *clubnight
    command: [worker, --queue, quick]
  worker:
    <<: *clubnight
    command: [worker, --queue, slow]
  beat:
    <<: *clubnight
    command: [beat]
  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: clubnight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, clubnight]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
