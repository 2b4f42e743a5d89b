# `docker compose up -d --build`, with the token in .env. See docs/hosts/hosting.md.
services:
  adjutant:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    # The bot takes up to 30 s to finish its commands and posts.
    stop_grace_period: 45s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
