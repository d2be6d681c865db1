# docker compose up                      one node: play at http://127.0.0.1:8080
# docker compose --profile cluster up    three nodes behind a proxy: http://127.0.0.1:8088
#
# There is no secret to set. PostgreSQL has no network, and is reached through a socket in a volume
# that only the nodes share. The first node makes the API keys:
#
#   docker compose exec node1 cat /var/lib/flagrun/keys.env

name: flagrun

x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 40s # a node drains for up to 25 s
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-node-environment: &node-environment
  FLAGRUN_DATABASE_URL: postgresql:///flagrun?host=/run/postgresql&user=flagrun
  FLAGRUN_GUESTS: 'on'
  # Where a player turns when their own node does not answer.
  FLAGRUN_ENTRY_WS_URL: ws://127.0.0.1:8088/ws

x-peer: &peer
  <<: *node
  profiles: [cluster]
  depends_on:
    node1: { condition: service_healthy } # so that the keys are made there

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    network_mode: none
    shm_size: 256mb
    environment:
      POSTGRES_USER: flagrun
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-socket:/run/postgresql
    healthcheck:
      # By TCP, on which the server that sets up a new database does not listen.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=flagrun]
      interval: 2s
      start_period: 60s

  node1:
    <<: *node
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      <<: *node-environment
      FLAGRUN_NODE_NAME: node1
      FLAGRUN_PUBLIC_HTTP_URL: http://127.0.0.1:8080
      FLAGRUN_PUBLIC_WS_URL: ws://127.0.0.1:8081
    ports: ['127.0.0.1:8080:8080', '127.0.0.1:8081:8081']
    volumes: ['node1:/var/lib/flagrun', 'postgres-socket:/run/postgresql']

  node2:
    <<: *peer
    environment:
      <<: *node-environment
      FLAGRUN_NODE_NAME: node2
      FLAGRUN_PUBLIC_HTTP_URL: http://127.0.0.1:8088
      FLAGRUN_PUBLIC_WS_URL: ws://127.0.0.1:8088/ws/node2
    volumes: ['node2:/var/lib/flagrun', 'postgres-socket:/run/postgresql']

  node3:
    <<: *peer
    environment:
      <<: *node-environment
      FLAGRUN_NODE_NAME: node3
      FLAGRUN_PUBLIC_HTTP_URL: http://127.0.0.1:8088
      FLAGRUN_PUBLIC_WS_URL: ws://127.0.0.1:8088/ws/node3
    volumes: ['node3:/var/lib/flagrun', 'postgres-socket:/run/postgresql']

  proxy:
    image: haproxy:2.8
    profiles: [cluster]
    restart: unless-stopped
    depends_on: [node1, node2, node3]
    # HAProxy sizes its tables by this limit, and some engines' default is a billion.
    ulimits: { nofile: 65536 }
    environment:
      PROXY_BIND: ':8088'
      PROXY_DNS: 127.0.0.11:53 # Docker's own, which follows a container that restarts
      PROXY_NODE1_HTTP: node1:8080
      PROXY_NODE1_WS: node1:8081
      PROXY_NODE2_HTTP: node2:8080
      PROXY_NODE2_WS: node2:8081
      PROXY_NODE3_HTTP: node3:8080
      PROXY_NODE3_WS: node3:8081
    ports: ['127.0.0.1:8088:8088']
    volumes: ['./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro']

volumes:
  postgres:
  postgres-socket:
  node1:
  node2:
  node3:
