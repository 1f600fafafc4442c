# Mali GPUs under Arm's own driver, whose library is mounted from the board.
name: caraway

services:
  caraway:
    extends: {file: compose.yaml, service: caraway}
    image: caraway:mali
    build:
      args:
        DRIVER: mali
    environment:
      CARAWAY_DRIVER: /opt/mali/libmali.so
    volumes:
      - "${MALI_LIBRARY:?set MALI_LIBRARY to the path of libmali.so}:/opt/mali/libmali.so:ro"
    devices:
      - /dev/mali0:/dev/mali0
    group_add:
      - "${GPU_GID:?set GPU_GID=$$(stat -c %g /dev/mali0)}"

volumes:
  data:
