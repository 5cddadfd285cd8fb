# Schedulers, autoscaled workers and the web view. You provide Postgres and Redis;
# see docs/deployments.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: queens
resources:
  - scheduler.yaml
  - worker.yaml
  - autoscaler.yaml
  - serve.yaml
images:
  # Set newName and newTag to the image that you pushed.
  - name: queens
    newName: queens
    newTag: dev
