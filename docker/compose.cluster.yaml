# NATS, a server without devices, and two agents on the CPU:
#   NATS_PASSWORD=$(openssl rand -hex 16) docker compose -f docker/compose.cluster.yaml up --build
name: caraway-cluster

x-cluster: &cluster
  CARAWAY_CLUSTER: "nats://caraway:${NATS_PASSWORD:?set NATS_PASSWORD to letters and digits}@nats:4222"

x-agent: &agent
  image: caraway
  pull_policy: never
  environment: *cluster
  depends_on: [server]
  # An agent has no port to ask.
  healthcheck: {disable: true}
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  shm_size: 1gb
  stop_grace_period: 30s
  restart: unless-stopped

services:
  nats:
    image: nats:2-alpine
    command: [--config, /etc/nats/caraway.conf]
    environment:
      # NATS parses the value as part of its configuration, hence the inner quotes.
      NATS_PASSWORD: '"${NATS_PASSWORD}"'
    ports:
      - "${NATS_PUBLISH:-127.0.0.1:4222}:4222"
    volumes:
      - ./nats.conf:/etc/nats/caraway.conf:ro
      - nats:/data
    restart: unless-stopped

  server:
    extends: {file: compose.yaml, service: caraway}
    command: [serve, --name=server, --no-local-devices]
    environment: *cluster
    depends_on: [nats]

  agent-1:
    <<: *agent
    command: [agent, --name=agent-1]
    volumes:
      - agent-1:/data

  agent-2:
    <<: *agent
    command: [agent, --name=agent-2]
    volumes:
      - agent-2:/data

volumes:
  data:
  nats:
  agent-1:
  agent-2:
