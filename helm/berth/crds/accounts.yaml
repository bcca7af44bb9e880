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
  name: accounts.berth.dev
spec:
  group: berth.dev
  names:
    kind: Account
    categories:
    - berth
    plural: accounts
    singular: account
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.parent
      name: Parent
      type: string
    - jsonPath: .spec.shares
      name: Shares
      type: integer
    - jsonPath: .status.share
      name: Share
      type: number
    - jsonPath: .status.usedShare
      name: Used
      type: number
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: A group that jobs are charged to, with its share of the cluster,
          its members and its limits.
        properties:
          spec:
            description: What is asked for.
            properties:
              allowQos:
                description: The QOSes that its jobs may use. By default, as its parent,
                  and at the top all.
                items:
                  type: string
                type: array
              budget:
                description: How much it, with the accounts below it, may use in each
                  period.
                properties:
                  billingHours:
                    description: Hours of billing units, by the partitions' billingWeights.
                    minimum: 0.0
                    type: number
                  gpuHours:
                    description: Hours of GPUs.
                    minimum: 0.0
                    type: number
                  gpuTypeHours:
                    additionalProperties:
                      type: number
                    description: 'Hours of GPUs of each type, such as {h100: 500}.'
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: must not be negative
                      rule: self.all(name, self[name] >= 0.0)
                  period:
                    description: The calendar period, in UTC.
                    enum:
                    - Month
                    - Quarter
                    type: string
                required:
                - period
                type: object
                x-kubernetes-validations:
                - message: set billingHours, gpuHours or gpuTypeHours
                  rule: has(self.billingHours) || has(self.gpuHours) || has(self.gpuTypeHours)
              defaultQos:
                description: The QOS of jobs that name none. By default, as its parent,
                  and at the top normal.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              guaranteed:
                description: What it can always get, by preempting accounts that run
                  beyond their own guarantee.
                properties:
                  cpus:
                    description: CPUs.
                    maximum: 2.147483647E9
                    minimum: 0.0
                    type: integer
                  gpuTypes:
                    additionalProperties:
                      type: integer
                    description: 'GPUs of each type, such as {h100: 8}, for jobs that
                      name the type.'
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: must not be negative
                      rule: self.all(name, self[name] >= 0)
                  gpus:
                    description: GPUs.
                    maximum: 2.147483647E9
                    minimum: 0.0
                    type: integer
                  memory:
                    description: Memory, such as 1Ti.
                    pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a size with a unit, such as 512Mi or 64Gi
                      rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
                type: object
              limits:
                description: Limits on its jobs and those of the accounts below it.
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
              namespaces:
                description: Namespaces whose jobs may charge the account.
                items:
                  type: string
                type: array
              parent:
                description: The account above this one. By default, the root.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              requireUser:
                description: Take only jobs of the listed users, also from the listed
                  namespaces.
                type: boolean
              shares:
                description: Its claim on the cluster, against those of its siblings.
                  By default, 1.
                maximum: 2.147483647E9
                minimum: 0.0
                type: integer
              users:
                description: Users who may charge the account, from any namespace.
                items:
                  properties:
                    alias:
                      description: A short name to show in its place.
                      pattern: (a login name of up to 32 letters, digits, dots, hyphens
                        and underscores){0}^[A-Za-z0-9_][-A-Za-z0-9_.]{0,31}$
                      type: string
                    gid:
                      description: The group ID that they run as.
                      maximum: 2.147483647E9
                      minimum: 0.0
                      type: integer
                    groups:
                      description: Further groups that they belong to.
                      items:
                        type: integer
                      maxItems: 64
                      type: array
                    limits:
                      description: Limits on this user's jobs in the account, in place
                        of limits.perUser.
                      properties:
                        cpus:
                          description: The most CPUs.
                          maximum: 2.147483647E9
                          minimum: 0.0
                          type: integer
                        gpuTypes:
                          additionalProperties:
                            type: integer
                          description: 'The most GPUs of each type, such as {h100:
                            8}.'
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
                          type: string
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
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: time belongs under perJob
                        rule: '!has(self.time)'
                    name:
                      description: The Kubernetes user name.
                      maxLength: 253
                      minLength: 1
                      type: string
                    shares:
                      description: The user's claim within the account. By default,
                        1.
                      maximum: 2.147483647E9
                      minimum: 0.0
                      type: integer
                    uid:
                      description: The user ID that the user's jobs run as.
                      maximum: 2.147483647E9
                      minimum: 0.0
                      type: integer
                  required:
                  - name
                  type: object
                maxItems: 10000
                type: array
            type: object
            x-kubernetes-validations:
            - fieldPath: .limits
              message: use total for the account as a whole; perAccount is for a QOS
              rule: '!has(self.limits) || !has(self.limits.perAccount)'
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
              share:
                description: Its part of its own and its siblings' shares, from 0
                  to 1.
                type: number
              spent:
                description: What it has spent of its budget in this period.
                properties:
                  billingHours:
                    description: Hours of billing units.
                    type: number
                  gpuHours:
                    description: Hours of GPUs.
                    type: number
                  gpuTypeHours:
                    additionalProperties:
                      type: number
                    description: Hours of GPUs of each type that the budget names.
                    type: object
                type: object
              usageHours:
                description: Its decayed usage, in billing-hours.
                type: number
              usedShare:
                description: Its part of its own and its siblings' usage, from 0 to
                  1.
                type: number
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.parent
          message: an account cannot be its own parent
          rule: '!has(self.spec.parent) || self.spec.parent != self.metadata.name'
    served: true
    storage: true
    subresources:
      status: {}
