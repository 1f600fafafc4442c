# The CPU alone: docker compose -f docker/compose.yaml up --build
name: caraway

services:
  caraway:
    image: caraway
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "${CARAWAY_PUBLISH:-127.0.0.1:8080}:8080"
    environment:
      CARAWAY_KEY: ${CARAWAY_KEY:-}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    shm_size: 1gb
    # Longer than the server's own time for draining.
    stop_grace_period: 30s
    restart: unless-stopped

volumes:
  data:
