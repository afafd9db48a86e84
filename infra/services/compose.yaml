# A database for each Ticket. Keep this file in your own checkout, and name it in the share's policy:
#
#   "services": { "database": {
#     "start": "docker compose --project-name $FARHAND_SERVICE_ID up",
#     "ready": "docker compose --project-name $FARHAND_SERVICE_ID exec -T database pg_isready -h 127.0.0.1",
#     "stop": "docker compose --project-name $FARHAND_SERVICE_ID down --volumes",
#     "env": { "DATABASE_URL": "postgres://postgres:test@127.0.0.1:$PORT/postgres" } } }
services:
  database:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: test
    ports:
      - 127.0.0.1:${PORT}:5432
    tmpfs:
      - /var/lib/postgresql/data
