apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    meta.helm.sh/release-name: berth
    meta.helm.sh/release-namespace: berth-system
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: outputrequests.berth.dev
spec:
  group: berth.dev
  names:
    kind: OutputRequest
    plural: outputrequests
    singular: outputrequest
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: Shows the operator that a caller may read the logs of a namespace's
          pods. berth logs and berth dashboard create one to read kept output. It
          holds for five minutes, and then the operator deletes it.
        properties:
          spec:
            description: What is asked for.
            properties:
              keyDigest:
                description: The SHA-256 digest, in hexadecimal, of a random key that
                  the caller shows the operator.
                pattern: (a SHA-256 in 64 lower-case hexadecimal digits){0}^[0-9a-f]{64}$
                type: string
            required:
            - keyDigest
            type: object
          status:
            description: What the operator last observed.
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
