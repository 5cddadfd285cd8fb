# Schedulers and autoscaled workers, for servers that you already have; see
# docs/deployments.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: queens
resources:
  - scheduler.yaml
  - worker.yaml
  - autoscaler.yaml
images:
  # Name the image that you pushed.
  - name: queens
    newName: queens
    newTag: dev
