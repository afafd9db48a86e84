#!/bin/sh
# FARHAND_ENVIRONMENT_START="docker.sh start"  FARHAND_ENVIRONMENT_STOP="docker.sh stop"
set -eu

case $1 in
start)
  # The three options let bubblewrap make its sandbox inside the container.
  docker run --detach --init --name "$FARHAND_NAME" \
    --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined \
    --env FARHAND_URL --env FARHAND_TOKEN --env FARHAND_NAME --env FARHAND_REPOSITORIES --env FARHAND_GIT_TOKENS \
    --env FARHAND_ENVIRONMENT_LABELS "${FARHAND_ENVIRONMENT_IMAGE:-farhand-environment}"
  ;;
stop) docker rm --force "$FARHAND_NAME" ;;
esac
