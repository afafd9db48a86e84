#!/bin/sh
# FARHAND_ENVIRONMENT_START="kubernetes.sh start"  FARHAND_ENVIRONMENT_STOP="kubernetes.sh stop"
set -eu

case $1 in
start)
  for name in URL TOKEN NAME REPOSITORIES GIT_TOKENS ENVIRONMENT_LABELS; do
    printf 'FARHAND_%s=%s\n' "$name" "$(printenv "FARHAND_$name" | tr -d '\n')"
  done | kubectl create secret generic "$FARHAND_NAME" --from-env-file=/dev/stdin
  # A user namespace and an unmasked /proc let bubblewrap make its sandbox inside the pod.
  kubectl create --filename - <<POD
apiVersion: v1
kind: Pod
metadata:
  name: $FARHAND_NAME
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  enableServiceLinks: false
  hostUsers: false
  containers:
    - name: farhand
      image: $FARHAND_ENVIRONMENT_IMAGE
      envFrom:
        - secretRef:
            name: $FARHAND_NAME
      securityContext:
        procMount: Unmasked
        seccompProfile:
          type: Unconfined
        appArmorProfile:
          type: Unconfined
POD
  ;;
stop) kubectl delete pod,secret "$FARHAND_NAME" --ignore-not-found ;;
esac
