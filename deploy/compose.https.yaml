# One server, with HTTPS for a domain that points to this machine:
#   DOMAIN=games.example.org docker compose -f deploy/compose.https.yaml up -d
services:
  laststick:
    build: ..
    image: laststick
    restart: unless-stopped
    # IPv4 only: Docker would relay IPv6 clients from one address of its own. See docs/proxies.md.
    ports:
      - "0.0.0.0:2131:2131" # telnet
      - "0.0.0.0:2122:2122" # SSH
    environment:
      LASTSTICK_PUBLIC__WEB: https://${DOMAIN:?name the domain}
      LASTSTICK_PUBLIC__TELNET: ${DOMAIN}:2131
      LASTSTICK_PUBLIC__SSH: ${DOMAIN}:2122
      LASTSTICK_PROXY__TRUSTED: 172.30.31.2
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    # IPv4 only: Docker would relay IPv6 clients from one address of its own. See docs/proxies.md.
    ports:
      - "0.0.0.0:80:80"
      - "0.0.0.0:443:443"
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: laststick:2180
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default: { ipv4_address: 172.30.31.2 }

networks:
  default:
    ipam:
      config:
        - { subnet: 172.30.31.0/24, ip_range: 172.30.31.128/25 }

volumes:
  data:
  certificates:
