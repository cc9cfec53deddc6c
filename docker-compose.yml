# Three NATS servers and two Skald instances. docs/operations.md says how to make the four secrets.
name: skald

x-nats: &nats
  image: nats:2.15.3-alpine
  command: [--config, /etc/nats/skald.conf]
  restart: unless-stopped
  networks: [journal]
  healthcheck:
    test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
    interval: 5s
    timeout: 3s
    retries: 12

x-nats-environment: &nats-environment
  NATS_LISTEN: 0.0.0.0:4222
  NATS_CLUSTER_LISTEN: 0.0.0.0:6222
  NATS_MONITOR: 127.0.0.1:8222
  # NATS parses each value, and without the inner quotes would read some secrets as numbers.
  NATS_STORE: '"/data"'
  NATS_PASSWORD: '"${SKALD_NATS_PASSWORD:?see docs/operations.md}"'
  NATS_ROUTE_PASSWORD: '"${SKALD_ROUTE_PASSWORD:?see docs/operations.md}"'
  NATS_ROUTES: >-
    ["nats://route:${SKALD_ROUTE_PASSWORD}@nats-1:6222",
    "nats://route:${SKALD_ROUTE_PASSWORD}@nats-2:6222",
    "nats://route:${SKALD_ROUTE_PASSWORD}@nats-3:6222"]

x-skald: &skald
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  networks: [journal, default]
  environment:
    SKALD_NATS: nats://nats-1:4222,nats://nats-2:4222,nats://nats-3:4222
    SKALD_NATS_USER: skald
    SKALD_NATS_PASSWORD: ${SKALD_NATS_PASSWORD:?see docs/operations.md}
    SKALD_KEY: ${SKALD_KEY:?see docs/operations.md}
    SKALD_OWNER_TOKEN: ${SKALD_OWNER_TOKEN:?see docs/operations.md}
    SKALD_URL: ${SKALD_URL:-}
    SKALD_LOG_FORMAT: json
  depends_on:
    nats-1: {condition: service_healthy}
    nats-2: {condition: service_healthy}
    nats-3: {condition: service_healthy}
  healthcheck:
    test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:7878/readyz"]
    interval: 10s
    timeout: 6s
    start_period: 2m

services:
  nats-1:
    <<: *nats
    environment: {<<: *nats-environment, NATS_NAME: nats-1}
    volumes: ["nats-1:/data", "./docs/cluster/nats.conf:/etc/nats/skald.conf:ro"]
  nats-2:
    <<: *nats
    environment: {<<: *nats-environment, NATS_NAME: nats-2}
    volumes: ["nats-2:/data", "./docs/cluster/nats.conf:/etc/nats/skald.conf:ro"]
  nats-3:
    <<: *nats
    environment: {<<: *nats-environment, NATS_NAME: nats-3}
    volumes: ["nats-3:/data", "./docs/cluster/nats.conf:/etc/nats/skald.conf:ro"]
  skald-1:
    <<: *skald
    ports: ["127.0.0.1:7878:7878"]
    volumes: ["skald-1:/data"]
  skald-2:
    <<: *skald
    ports: ["127.0.0.1:7879:7878"]
    volumes: ["skald-2:/data"]

networks:
  journal:
    internal: true

volumes:
  nats-1:
  nats-2:
  nats-3:
  skald-1:
  skald-2:
