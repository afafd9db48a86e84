# The controller must pass WebSockets, and request bodies of up to 32 MiB.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: farhand
spec:
  tls:
    - hosts: [farhand.example.org]
      secretName: farhand-tls
  rules:
    - host: farhand.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: farhand-server
                port: { name: http }
