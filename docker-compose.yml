# A team's database, queue, workers and workbench. The variables go in .env: see docs/deployment.md.
name: backstory

x-backstory: &backstory
  build: .
  init: true
  restart: unless-stopped
  extra_hosts:
    - host.docker.internal:host-gateway
  depends_on:
    neo4j: { condition: service_healthy }
    redis: { condition: service_healthy }

x-settings: &settings
  BACKSTORY_NEO4J_URI: bolt://neo4j:7687
  BACKSTORY_NEO4J_PASSWORD: ${BACKSTORY_NEO4J_PASSWORD:?choose a password of at least 8 characters}
  BACKSTORY_REDIS_URL: redis://:${BACKSTORY_REDIS_PASSWORD:?choose a password of letters and digits}@redis:6379/0
  BACKSTORY_BASE_URL: ${BACKSTORY_BASE_URL:?give the address of an OpenAI-compatible server}
  BACKSTORY_MODEL: ${BACKSTORY_MODEL:?name a model at BACKSTORY_BASE_URL}
  BACKSTORY_API_KEY: ${BACKSTORY_API_KEY:-}
  BACKSTORY_MODEL_CONTEXT: ${BACKSTORY_MODEL_CONTEXT:-}
  BACKSTORY_MAX_CALLS: ${BACKSTORY_MAX_CALLS:-}

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 1m
    environment:
      NEO4J_AUTH: neo4j/${BACKSTORY_NEO4J_PASSWORD:?choose a password of at least 8 characters}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
      - graph-logs:/logs
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 5s
      start_period: 3m

  # It has no volume, because it holds nothing that Neo4j doesn't.
  redis:
    image: valkey/valkey:9.1.0
    restart: unless-stopped
    command: [valkey-server, /etc/valkey.conf]
    configs:
      - { source: valkey, target: /etc/valkey.conf }
    environment:
      REDISCLI_AUTH: ${BACKSTORY_REDIS_PASSWORD:?choose a password of letters and digits}
    ports:
      - 127.0.0.1:6379:6379
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s

  worker:
    <<: *backstory
    command: [worker]
    environment: *settings
    deploy:
      replicas: 2
    healthcheck:
      test: [CMD, backstory, doctor, neo4j, redis]
      interval: 1m

  web:
    <<: *backstory
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *settings
      BACKSTORY_WEB_TOKEN: ${BACKSTORY_WEB_TOKEN:?choose a long random token}
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8000)).close()"]
      interval: 10s
      start_period: 30s

configs:
  valkey:
    content: |
      requirepass ${BACKSTORY_REDIS_PASSWORD:?choose a password of letters and digits}
      save ""

volumes:
  graph:
  graph-logs:
