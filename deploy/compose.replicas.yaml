# PostgreSQL, two replicas and HAProxy. The password goes into a URL, so keep to letters and digits:
#   POSTGRES_PASSWORD=... docker compose -f deploy/compose.replicas.yaml up -d
services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: laststick
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=laststick]
      interval: 2s
      retries: 30

  laststick:
    build: ..
    image: laststick
    restart: unless-stopped
    deploy:
      replicas: 2
    depends_on:
      database: { condition: service_healthy }
    environment:
      LASTSTICK_STORE__URL: postgres://laststick:${POSTGRES_PASSWORD}@database/laststick
      LASTSTICK_LISTEN__ADMIN: "2190"
      LASTSTICK_PROXY__PROTOCOL: "true"
      LASTSTICK_PROXY__TRUSTED: 172.30.21.2
      LASTSTICK_PUBLIC__TELNET: ${PUBLIC_TELNET:-}
      LASTSTICK_PUBLIC__SSH: ${PUBLIC_SSH:-}
      LASTSTICK_PUBLIC__WEB: ${PUBLIC_WEB:-}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  haproxy:
    image: haproxy:3.0
    restart: unless-stopped
    environment:
      REPLICAS: laststick
    # IPv4 only: Docker would relay IPv6 clients from one address of its own. See docs/proxies.md.
    ports:
      - "0.0.0.0:2131:2131" # telnet
      - "0.0.0.0:2180:2180" # the page
      - "0.0.0.0:2122:2122" # SSH
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    networks:
      default: { ipv4_address: 172.30.21.2 }

networks:
  default:
    ipam:
      config:
        - { subnet: 172.30.21.0/24, ip_range: 172.30.21.128/25 }

volumes:
  database:
