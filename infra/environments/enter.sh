#!/bin/sh
# Runs inside a new environment: clones the Ticket's repositories, enrols, and becomes the daemon.
set -euf

command -v farhand >/dev/null || npm install --global "$FARHAND_URL/download/farhand.tgz"

# One read-only token for each repository, or "-". It goes in a header, so that it is not saved with the clone.
set -- $FARHAND_GIT_TOKENS
for repository in $FARHAND_REPOSITORIES; do
  header=
  [ "$1" = - ] || header="Authorization: Basic $(printf 'x-access-token:%s' "$1" | base64 | tr -d '\n')"
  shift
  folder=$HOME/checkouts/$(printf %s "$repository" | tr -c 'A-Za-z0-9_-' -)
  GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=http.extraHeader GIT_CONFIG_VALUE_0=$header \
    git clone --quiet "https://$repository.git" "$folder"
  farhand share "$folder"
done

# Claim only the labels that this image really has.
set --
for label in ${FARHAND_ENVIRONMENT_LABELS:-}; do set -- "$@" --label "$label"; done
FARHAND_ENROLMENT_TOKEN=$FARHAND_TOKEN farhand connect "$FARHAND_URL" --name "$FARHAND_NAME" --team "$@"
unset FARHAND_TOKEN FARHAND_GIT_TOKENS
exec farhand run
