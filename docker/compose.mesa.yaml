# AMD GPUs, and Mali GPUs under the Panfrost kernel driver. Debian 12's Mesa is too old for both.
name: caraway

services:
  caraway:
    extends: {file: compose.yaml, service: caraway}
    image: caraway:mesa
    build:
      args:
        BASE: docker.io/library/debian:trixie-slim
        DRIVER: mesa
    environment:
      RUSTICL_ENABLE: radeonsi,panfrost
    devices:
      - /dev/dri:/dev/dri
    group_add:
      - "${GPU_GID:?set GPU_GID=$$(stat -c %g /dev/dri/renderD128)}"

volumes:
  data:
