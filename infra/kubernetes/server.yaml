apiVersion: apps/v1
kind: Deployment
metadata:
  name: farhand-server
spec:
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: farhand-server
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: *labels
      containers:
        - name: server
          image: farhand
          ports:
            - { name: http, containerPort: 4100 }
          envFrom:
            - configMapRef: { name: farhand }
            - secretRef: { name: farhand-server }
          env:
            - name: FARHAND_WATCHDOG_TOKEN
              valueFrom:
                secretKeyRef: { name: farhand-watchdog, key: FARHAND_WATCHDOG_TOKEN }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 2Gi }
          # A migration may take a while.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            failureThreshold: 120
          # Not /readyz: restarting a replica does not mend the database.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          # Goes on serving until the Service has stopped sending to it.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: farhand-server
spec:
  selector:
    app.kubernetes.io/name: farhand-server
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: farhand-server
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: farhand-server }
  minReplicas: 2
  # Each takes up to 13 connections, and Postgres allows 100 by default.
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
  behavior:
    # A replica that leaves sends all its Endpoints to the others at once.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - { type: Pods, value: 1, periodSeconds: 300 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: farhand-server
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: farhand-server
