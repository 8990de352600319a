# Needs the secrets sat, sat-server-tls and sat-worker-tls: see docs/operating.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: satisfactory
resources:
  - server.yaml
  - worker.yaml
images:
  - name: satisfactory
    newName: satisfactory # your registry's copy
    newTag: latest # a release's VERSION-amd64 or VERSION-arm64, so that a change rolls
