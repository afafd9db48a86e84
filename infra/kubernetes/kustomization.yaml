# docs/deployment.md says which Secrets to make first. Then: kubectl apply -k infra/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [server.yaml, watchdog.yaml, ingress.yaml]
images:
  - name: farhand
    newName: registry.example.org/farhand
    newTag: 0.1.0
configMapGenerator:
  - name: farhand
    literals:
      - FARHAND_URL=https://farhand.example.org
      - FARHAND_TRUSTED_PROXIES=uniquelocal
