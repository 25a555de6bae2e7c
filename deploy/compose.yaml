name: umpire

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      UMPIRE_DB: /data/umpire.db # inside the volume, whatever .env says
    volumes:
      - data:/data
    restart: unless-stopped
    init: true # so that a stop also ends the wait between restarts
    stop_grace_period: 60s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # it rotates

volumes:
  data:
