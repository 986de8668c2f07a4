name: pseudoquote

services:
  bot:
    build: .
    env_file: .env
    environment:
      PSEUDOQUOTE_HOME: /data
    volumes:
      - state:/data
    restart: unless-stopped
    stop_grace_period: 15s
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  state:
