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
  name: qoses.berth.dev
spec:
  group: berth.dev
  names:
    kind: QOS
    categories:
    - berth
    plural: qoses
    singular: qos
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.priority
      name: Priority
      type: integer
    - jsonPath: .spec.maxTime
      name: MaxTime
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: 'A quality of service: the priority and limits of the jobs that
          name it.'
        properties:
          spec:
            description: What is asked for.
            properties:
              denyOnLimit:
                description: Fail a job that asks for more than a limit could ever
                  allow. By default it stays pending.
                type: boolean
              graceTime:
                description: How long a preempted job of this QOS has between SIGTERM
                  and SIGKILL, such as 30s. By default, its pods' grace period.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              limits:
                description: Limits on its jobs. One that a limit holds back blocks
                  no other.
                properties:
                  perAccount:
                    description: For each account's jobs together.
                    properties:
                      cpus:
                        description: The most CPUs.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      gpuTypes:
                        additionalProperties:
                          type: integer
                        description: 'The most GPUs of each type, such as {h100: 8}.'
                        maxProperties: 64
                        type: object
                        x-kubernetes-validations:
                        - message: must not be negative
                          rule: self.all(name, self[name] >= 0)
                      gpus:
                        description: The most GPUs.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      memory:
                        description: The most memory, such as 1Ti.
                        pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size with a unit, such as 512Mi or 64Gi
                          rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
                      nodes:
                        description: The most nodes.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      runningJobs:
                        description: The most jobs that run. Each task of an array
                          counts.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      submittedJobs:
                        description: The most jobs that run or are queued. Further
                          ones wait outside the queue.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      time:
                        description: The longest time limit of a job, such as 4h.
                        pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00
                          or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration such as 90s, 1h30m, "4:00:00"
                            (in quotes), 2-00:00:00 or UNLIMITED
                          rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                    type: object
                    x-kubernetes-validations:
                    - message: time belongs under perJob
                      rule: '!has(self.time)'
                  perJob:
                    description: For each job.
                    properties:
                      cpus:
                        description: The most CPUs.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      gpuTypes:
                        additionalProperties:
                          type: integer
                        description: 'The most GPUs of each type, such as {h100: 8}.'
                        maxProperties: 64
                        type: object
                        x-kubernetes-validations:
                        - message: must not be negative
                          rule: self.all(name, self[name] >= 0)
                      gpus:
                        description: The most GPUs.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      memory:
                        description: The most memory, such as 1Ti.
                        pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size with a unit, such as 512Mi or 64Gi
                          rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
                      nodes:
                        description: The most nodes.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      runningJobs:
                        description: The most jobs that run. Each task of an array
                          counts.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      submittedJobs:
                        description: The most jobs that run or are queued. Further
                          ones wait outside the queue.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      time:
                        description: The longest time limit of a job, such as 4h.
                        pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00
                          or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration such as 90s, 1h30m, "4:00:00"
                            (in quotes), 2-00:00:00 or UNLIMITED
                          rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                    type: object
                    x-kubernetes-validations:
                    - message: runningJobs and submittedJobs belong under perUser,
                        perAccount or total
                      rule: '!has(self.runningJobs) && !has(self.submittedJobs)'
                  perUser:
                    description: For each user's jobs together.
                    properties:
                      cpus:
                        description: The most CPUs.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      gpuTypes:
                        additionalProperties:
                          type: integer
                        description: 'The most GPUs of each type, such as {h100: 8}.'
                        maxProperties: 64
                        type: object
                        x-kubernetes-validations:
                        - message: must not be negative
                          rule: self.all(name, self[name] >= 0)
                      gpus:
                        description: The most GPUs.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      memory:
                        description: The most memory, such as 1Ti.
                        pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size with a unit, such as 512Mi or 64Gi
                          rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
                      nodes:
                        description: The most nodes.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      runningJobs:
                        description: The most jobs that run. Each task of an array
                          counts.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      submittedJobs:
                        description: The most jobs that run or are queued. Further
                          ones wait outside the queue.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      time:
                        description: The longest time limit of a job, such as 4h.
                        pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00
                          or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration such as 90s, 1h30m, "4:00:00"
                            (in quotes), 2-00:00:00 or UNLIMITED
                          rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                    type: object
                    x-kubernetes-validations:
                    - message: time belongs under perJob
                      rule: '!has(self.time)'
                  total:
                    description: For all jobs together.
                    properties:
                      cpus:
                        description: The most CPUs.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      gpuTypes:
                        additionalProperties:
                          type: integer
                        description: 'The most GPUs of each type, such as {h100: 8}.'
                        maxProperties: 64
                        type: object
                        x-kubernetes-validations:
                        - message: must not be negative
                          rule: self.all(name, self[name] >= 0)
                      gpus:
                        description: The most GPUs.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      memory:
                        description: The most memory, such as 1Ti.
                        pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size with a unit, such as 512Mi or 64Gi
                          rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
                      nodes:
                        description: The most nodes.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      runningJobs:
                        description: The most jobs that run. Each task of an array
                          counts.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      submittedJobs:
                        description: The most jobs that run or are queued. Further
                          ones wait outside the queue.
                        maximum: 2.147483647E9
                        minimum: 0.0
                        type: integer
                      time:
                        description: The longest time limit of a job, such as 4h.
                        pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00
                          or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a duration such as 90s, 1h30m, "4:00:00"
                            (in quotes), 2-00:00:00 or UNLIMITED
                          rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                    type: object
                    x-kubernetes-validations:
                    - message: time belongs under perJob
                      rule: '!has(self.time)'
                type: object
              maxTime:
                description: The longest time limit, such as 4h. By default, UNLIMITED.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              preemptMode:
                description: What happens to this QOS's jobs when they are preempted.
                  By default, Requeue.
                enum:
                - Cancel
                - Requeue
                type: string
              preempts:
                description: The QOSes whose jobs this one's may preempt.
                items:
                  type: string
                type: array
              priority:
                description: Raises the priority of its jobs, in proportion to the
                  highest of any QOS. By default, 0.
                maximum: 2.147483647E9
                minimum: 0.0
                type: integer
              usageFactor:
                description: Multiplies what its jobs are charged. By default, 1.
                maximum: 1000000.0
                minimum: 0.0
                type: number
            type: object
          status:
            description: What the operator last observed.
            properties:
              conditions:
                description: Ready, and Stalled if the spec cannot be followed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause in plain words.
                      type: string
                    reason:
                      description: The cause in a word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: What the condition is about.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              observedGeneration:
                description: The generation of the spec that this status describes.
                type: integer
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.preempts
          message: a QOS cannot preempt itself
          rule: '!has(self.spec.preempts) || !(self.metadata.name in self.spec.preempts)'
    served: true
    storage: true
    subresources:
      status: {}
