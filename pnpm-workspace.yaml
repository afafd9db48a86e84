packages:
  - apps/*
  - packages/*
  - tests

# Every workspace's tests import it. The root cannot list it: npm reads that manifest to install from a git URL, and
# knows no `workspace:`.
publicHoistPattern:
  - "@farhand/testkit"

allowBuilds:
  esbuild: true
  node-pty: true
  protobufjs: false
  sharp: false

catalog:
  jose: ^6.1.0
  kysely: 0.28.21
  ws: ^8.18.0
  zod: ^4.1.0
