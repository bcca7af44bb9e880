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
  name: checkpoints.berth.dev
spec:
  group: berth.dev
  names:
    kind: Checkpoint
    plural: checkpoints
    singular: checkpoint
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.nextJobId
      name: NextID
      type: integer
    - jsonPath: .spec.asOf
      name: AsOf
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: The operator's own record of job IDs and usage. It is cluster-wide
          so that it outlives an installation. Back it up, and do not edit it.
        properties:
          spec:
            description: What is asked for.
            properties:
              asOf:
                description: The time up to which usage is counted.
                format: date-time
                type: string
              meanRun:
                description: The mean run time of all jobs, which decides when a job
                  is overdue.
                properties:
                  billingSeconds:
                    description: The decayed sum of those charges.
                    minimum: 0.0
                    type: number
                  jobs:
                    description: How many jobs have ended.
                    minimum: 0.0
                    type: integer
                  seconds:
                    description: In seconds, with each job weighted by its charge.
                    minimum: 0.0
                    type: number
                type: object
              nextJobId:
                description: The lowest job ID that is not yet reserved.
                minimum: 1.0
                type: integer
              outcomes:
                description: How recent jobs ended, for dependencies on those that
                  are gone.
                properties:
                  bits:
                    description: Two bits for each ID, ended and succeeded, packed.
                    type: string
                  firstId:
                    description: The first ID that is covered.
                    type: integer
                required:
                - bits
                type: object
              usage:
                description: The decayed usage of each account and user.
                items:
                  properties:
                    account:
                      description: The account.
                      type: string
                    billingSeconds:
                      description: Billing units times seconds.
                      minimum: 0.0
                      type: number
                    month:
                      description: What was spent in the month of asOf, without decay.
                      properties:
                        billingSeconds:
                          description: Billing units times seconds.
                          minimum: 0.0
                          type: number
                        gpuSeconds:
                          description: GPUs times seconds.
                          minimum: 0.0
                          type: number
                        gpuTypeSeconds:
                          additionalProperties:
                            type: number
                          description: Those whose type is known, by type.
                          type: object
                      type: object
                    quarter:
                      description: What was spent in its quarter.
                      properties:
                        billingSeconds:
                          description: Billing units times seconds.
                          minimum: 0.0
                          type: number
                        gpuSeconds:
                          description: GPUs times seconds.
                          minimum: 0.0
                          type: number
                        gpuTypeSeconds:
                          additionalProperties:
                            type: number
                          description: Those whose type is known, by type.
                          type: object
                      type: object
                    recentBillingSeconds:
                      description: The same with a half-life of a day.
                      minimum: 0.0
                      type: integer
                    runTimes:
                      description: How long its jobs are predicted to run.
                      properties:
                        byLimit:
                          additionalProperties:
                            type: integer
                          description: The same for the latest time limits, which
                            are in seconds too.
                          type: object
                        longestByLimit:
                          additionalProperties:
                            type: integer
                          description: The longest recent run, for those of the limits
                            under which enough runs succeeded.
                          type: object
                        seconds:
                          description: In seconds, for a job with any time limit.
                          minimum: 0.0
                          type: integer
                      type: object
                    user:
                      description: The user. Absent for jobs without one.
                      type: string
                    waitingSince:
                      description: From when it has had jobs waiting without a break,
                        if it has any.
                      format: date-time
                      type: string
                  required:
                  - account
                  type: object
                type: array
            required:
            - asOf
            - nextJobId
            type: object
          status:
            description: What the operator last observed.
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
