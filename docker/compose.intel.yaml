# Intel GPUs, through Intel's compute runtime.
name: caraway

services:
  caraway:
    extends: {file: compose.yaml, service: caraway}
    image: caraway:intel
    build:
      args:
        DRIVER: intel
    devices:
      - /dev/dri:/dev/dri
    group_add:
      - "${GPU_GID:?set GPU_GID=$$(stat -c %g /dev/dri/renderD128)}"

volumes:
  data:
