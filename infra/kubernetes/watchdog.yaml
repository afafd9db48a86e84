# Leads to replicas that are not ready too, so that the Watchdog can tell a dead database from a dead server.
apiVersion: v1
kind: Service
metadata:
  name: farhand-server-all
spec:
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: farhand-server
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: farhand-watchdog
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: { storage: 1Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: farhand-watchdog
spec:
  # Two would each alert.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: farhand-watchdog
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: watchdog
          image: farhand
          args: [farhand-watchdog]
          envFrom:
            - configMapRef: { name: farhand }
            - secretRef: { name: farhand-watchdog }
          env:
            - { name: FARHAND_WATCHDOG_SERVER, value: "http://farhand-server-all" }
          resources:
            requests: { cpu: 10m, memory: 96Mi }
            limits: { memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: farhand-watchdog }
