# NVIDIA GPUs. The host needs NVIDIA's driver and container toolkit.
name: caraway

services:
  caraway:
    extends: {file: compose.yaml, service: caraway}
    image: caraway:nvidia
    build:
      args:
        DRIVER: nvidia
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: all, capabilities: [gpu, compute, utility]}

volumes:
  data:
