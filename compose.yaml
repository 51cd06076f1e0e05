services:
  laststick:
    build: .
    image: laststick
    restart: unless-stopped
    # IPv4 only: Docker would relay IPv6 clients from one address of its own. See docs/proxies.md.
    ports:
      - "0.0.0.0:2131:2131" # telnet
      - "0.0.0.0:2180:2180" # the page
      - "0.0.0.0:2122:2122" # SSH
    environment:
      # What invitations tell a friend: PUBLIC_TELNET=games.example.org:2131 docker compose up -d
      LASTSTICK_PUBLIC__TELNET: ${PUBLIC_TELNET:-}
      LASTSTICK_PUBLIC__SSH: ${PUBLIC_SSH:-}
      LASTSTICK_PUBLIC__WEB: ${PUBLIC_WEB:-}
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
