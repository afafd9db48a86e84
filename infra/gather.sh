#!/bin/sh
# Copies what the built server and Watchdog need at run time into the folder $1.
set -eu
cd "$(dirname "$0")/.."
mkdir -p "$1/bin" "$1/node_modules/@electric-sql"
for app in server watchdog; do
  mkdir -p "$1/$app"
  cp -R "apps/$app/package.json" "apps/$app/dist" "$1/$app/"
  ln -s "../$app/dist/main.js" "$1/bin/farhand-$app"
done
cp -RL apps/server/node_modules/@electric-sql/pglite "$1/node_modules/@electric-sql/"
