# Made by hack/render from helm/berth. Do not edit.
apiVersion: v1
kind: Namespace
metadata:
  name: berth-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: jobs.berth.dev
spec:
  group: berth.dev
  names:
    kind: Job
    categories:
    - berth
    plural: jobs
    shortNames:
    - bjob
    - bjobs
    singular: job
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.id
      name: ID
      type: integer
    - jsonPath: .status.partition
      name: Partition
      type: string
    - jsonPath: .status.state
      name: State
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.timeLimit
      name: Limit
      type: string
    - jsonPath: .status.expectedStart
      name: Expected
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.qos
      name: QOS
      priority: 1
      type: string
    - jsonPath: .status.exitCode
      name: Exit
      priority: 1
      type: integer
    - jsonPath: .status.nodes
      name: Nodes
      priority: 1
      type: string
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: A batch job. It waits in the queue of a partition, then runs
          as one pod on each of its nodes.
        properties:
          spec:
            description: What is asked for.
            properties:
              account:
                description: The account to charge. By default, the one that lists
                  the job's user or namespace. Without Account objects, each namespace
                  is an account.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              adminHold:
                description: A hold that only an administrator may set or lift.
                type: boolean
              appendOutput:
                description: Add to the output and error files. By default, each run
                  empties them first.
                type: boolean
              args:
                description: The script's arguments.
                items:
                  type: string
                maxItems: 4096
                type: array
              array:
                description: Run the job once for each index, such as 0-99, 1,3,5
                  or 0-999:2%10, where %10 runs ten at a time. At most 100,000 tasks.
                maxLength: 65536
                pattern: (indexes such as 0-99, 1,3,5 or 0-999:2%10){0}^\[?[0-9]{1,7}(-[0-9]{1,7}(:[1-9][0-9]{0,6})?)?(,[0-9]{1,7}(-[0-9]{1,7}(:[1-9][0-9]{0,6})?)?)*\]?(%[0-9]{0,7})?$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be indexes such as 0-99, 1,3,5 or 0-999:2%10; write
                    the one index 7 as "7", and seven tasks as 1-7
                  rule: type(self) == string && self.matches('^[][0-9,:%-]+$')
              cancel:
                description: End the job. Taking this out again revives nothing.
                type: boolean
              cancelOnInvalidDependency:
                description: Cancel the job if its dependency can never hold. By default
                  it stays pending.
                type: boolean
              cancelledBy:
                description: Who set cancel, for sacct to show. It must be the caller's
                  own name.
                maxLength: 253
                minLength: 1
                type: string
              command:
                description: The program and its arguments, which each pod runs once,
                  without a shell. With env and envFrom, at most 128 KiB.
                items:
                  type: string
                minItems: 1
                type: array
              comment:
                description: Any text, which the queue and the history show.
                maxLength: 1024
                type: string
              components:
                description: The parts of a heterogeneous job, which start together.
                  Each has a size and nodes of its own, and the job then has none.
                items:
                  properties:
                    command:
                      description: The program and its arguments. By default, the
                        job's. A job with a script has none.
                      items:
                        type: string
                      minItems: 1
                      type: array
                    constraint:
                      description: Which nodes will do, as Slurm's feature expression
                        over node labels, such as a100|h100 or disk=ssd&!spot.
                      maxLength: 4096
                      minLength: 1
                      type: string
                    cpusPerTask:
                      description: The CPUs of each task. By default, 1.
                      maximum: 65533.0
                      minimum: 1.0
                      type: integer
                    distribution:
                      description: 'How task ranks are dealt to the nodes: block (the
                        default), cyclic or plane=N.'
                      pattern: (block, cyclic, or plane= with a number){0}^(block|cyclic|plane=[1-9][0-9]{0,5})$
                      type: string
                    env:
                      description: Environment variables, which are added to the job's,
                        and replace those of the same name.
                      items:
                        properties:
                          name:
                            description: The variable's name.
                            pattern: (a name of ASCII characters other than =){0}^[
                              -<>-~]+$
                            type: string
                          value:
                            description: Its value. Quote a number.
                            type: string
                          valueFrom:
                            description: Where its value comes from, as in a container.
                            properties:
                              configMapKeyRef:
                                description: The configMapKeyRef of a pod; see kubectl
                                  explain pod.spec.
                                properties:
                                  key:
                                    description: The key of a pod; see kubectl explain
                                      pod.spec.
                                    type: string
                                  name:
                                    description: The name of a pod; see kubectl explain
                                      pod.spec.
                                    type: string
                                  optional:
                                    description: The optional of a pod; see kubectl
                                      explain pod.spec.
                                    type: boolean
                                type: object
                              fieldRef:
                                description: The fieldRef of a pod; see kubectl explain
                                  pod.spec.
                                properties:
                                  apiVersion:
                                    description: The apiVersion of a pod; see kubectl
                                      explain pod.spec.
                                    type: string
                                  fieldPath:
                                    description: The fieldPath of a pod; see kubectl
                                      explain pod.spec.
                                    type: string
                                type: object
                              fileKeyRef:
                                description: The fileKeyRef of a pod; see kubectl
                                  explain pod.spec.
                                properties:
                                  key:
                                    description: The key of a pod; see kubectl explain
                                      pod.spec.
                                    type: string
                                  optional:
                                    description: The optional of a pod; see kubectl
                                      explain pod.spec.
                                    type: boolean
                                  path:
                                    description: The path of a pod; see kubectl explain
                                      pod.spec.
                                    type: string
                                  volumeName:
                                    description: The volumeName of a pod; see kubectl
                                      explain pod.spec.
                                    type: string
                                type: object
                              resourceFieldRef:
                                description: The resourceFieldRef of a pod; see kubectl
                                  explain pod.spec.
                                properties:
                                  containerName:
                                    description: The containerName of a pod; see kubectl
                                      explain pod.spec.
                                    type: string
                                  divisor:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    description: The divisor of a pod; see kubectl
                                      explain pod.spec.
                                    x-kubernetes-int-or-string: true
                                  resource:
                                    description: The resource of a pod; see kubectl
                                      explain pod.spec.
                                    type: string
                                type: object
                              secretKeyRef:
                                description: The secretKeyRef of a pod; see kubectl
                                  explain pod.spec.
                                properties:
                                  key:
                                    description: The key of a pod; see kubectl explain
                                      pod.spec.
                                    type: string
                                  name:
                                    description: The name of a pod; see kubectl explain
                                      pod.spec.
                                    type: string
                                  optional:
                                    description: The optional of a pod; see kubectl
                                      explain pod.spec.
                                    type: boolean
                                type: object
                            type: object
                        required:
                        - name
                        type: object
                      type: array
                    excludeNodes:
                      description: Nodes that the job must not use, as a host list.
                      maxLength: 16384
                      minLength: 1
                      type: string
                    exclusive:
                      description: Take whole nodes, shared with no other job.
                      type: boolean
                    gpuType:
                      description: 'The type of GPU: words of its model, such as h100,
                        or a MIG profile, such as 1g.10gb.'
                      maxLength: 63
                      minLength: 1
                      type: string
                    gpus:
                      description: How many GPUs the job has in total.
                      maximum: 1000000.0
                      minimum: 0.0
                      type: integer
                    gpusPerNode:
                      description: The GPUs on each node.
                      maximum: 65533.0
                      minimum: 0.0
                      type: integer
                    gpusPerTask:
                      description: The GPUs of each task.
                      maximum: 65533.0
                      minimum: 0.0
                      type: integer
                    image:
                      description: The container image. By default, the job's.
                      maxLength: 1024
                      minLength: 1
                      type: string
                    memoryPerCpu:
                      description: The memory for each CPU, such as 2Gi.
                      pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                      x-kubernetes-int-or-string: true
                      x-kubernetes-validations:
                      - message: must be a size with a unit, such as 512Mi or 64Gi
                        rule: type(self) == string || self == 0
                    memoryPerGpu:
                      description: The memory for each GPU, such as 40Gi.
                      pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                      x-kubernetes-int-or-string: true
                      x-kubernetes-validations:
                      - message: must be a size with a unit, such as 512Mi or 64Gi
                        rule: type(self) == string || self == 0
                    memoryPerNode:
                      description: The memory on each node, such as 64Gi, or 0 for
                        all of it. At most 1Pi. By default, the partition's defaultMemoryPerCpu
                        for each CPU.
                      pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                      x-kubernetes-int-or-string: true
                      x-kubernetes-validations:
                      - message: must be a size with a unit, such as 512Mi or 64Gi
                        rule: type(self) == string || self == 0
                    name:
                      description: The value of its pods' label berth.dev/component.
                        By default, its position, from 0.
                      maxLength: 63
                      pattern: (a name of lower-case letters, digits and hyphens that
                        begins with a letter){0}^[a-z]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeList:
                      description: Nodes that must be among the job's, as a host list
                        such as n[1-3],login.
                      maxLength: 16384
                      minLength: 1
                      type: string
                    nodes:
                      description: 'How many nodes to run on, with one pod on each:
                        a number, or a range such as 2-4. By default, as few as hold
                        the tasks.'
                      pattern: (a number from 1 to 9999, or a range such as 2-4){0}^[1-9][0-9]{0,3}(-[1-9][0-9]{0,3})?$
                      x-kubernetes-int-or-string: true
                      x-kubernetes-validations:
                      - message: must be a number from 1 to 9999, or a range such
                          as 2-4
                        rule: type(self) == string || (self >= 1 && self <= 9999)
                    partition:
                      description: The one partition that it runs in. By default,
                        the job's.
                      pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                      type: string
                    tasks:
                      description: How many tasks the job has in total. By default,
                        one for each node.
                      maximum: 1000000.0
                      minimum: 1.0
                      type: integer
                    tasksPerNode:
                      description: How many tasks each node holds.
                      maximum: 65533.0
                      minimum: 1.0
                      type: integer
                    template:
                      description: A pod template, merged over the job's.
                      properties:
                        metadata:
                          description: Labels and annotations for the pods.
                          properties:
                            annotations:
                              additionalProperties:
                                type: string
                              description: Annotations for the pods.
                              type: object
                            labels:
                              additionalProperties:
                                type: string
                              description: Labels for the pods.
                              maxProperties: 64
                              type: object
                              x-kubernetes-validations:
                              - message: labels that begin with berth.dev/ are set
                                  by Berth
                                rule: self.all(key, !key.startsWith('berth.dev/'))
                          type: object
                        spec:
                          description: Any part of a pod's spec; see kubectl explain
                            pod.spec.
                          properties:
                            activeDeadlineSeconds:
                              description: The activeDeadlineSeconds of a pod; see
                                kubectl explain pod.spec.
                              type: integer
                            affinity:
                              description: The affinity of a pod; see kubectl explain
                                pod.spec.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            automountServiceAccountToken:
                              description: The automountServiceAccountToken of a pod;
                                see kubectl explain pod.spec.
                              type: boolean
                            containers:
                              description: The containers of a pod; see kubectl explain
                                pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            dnsConfig:
                              description: The dnsConfig of a pod; see kubectl explain
                                pod.spec.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            dnsPolicy:
                              description: The dnsPolicy of a pod; see kubectl explain
                                pod.spec.
                              type: string
                            enableServiceLinks:
                              description: The enableServiceLinks of a pod; see kubectl
                                explain pod.spec.
                              type: boolean
                            ephemeralContainers:
                              description: The ephemeralContainers of a pod; see kubectl
                                explain pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            hostAliases:
                              description: The hostAliases of a pod; see kubectl explain
                                pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            hostIPC:
                              description: The hostIPC of a pod; see kubectl explain
                                pod.spec.
                              type: boolean
                            hostNetwork:
                              description: The hostNetwork of a pod; see kubectl explain
                                pod.spec.
                              type: boolean
                            hostPID:
                              description: The hostPID of a pod; see kubectl explain
                                pod.spec.
                              type: boolean
                            hostUsers:
                              description: The hostUsers of a pod; see kubectl explain
                                pod.spec.
                              type: boolean
                            hostname:
                              description: The hostname of a pod; see kubectl explain
                                pod.spec.
                              type: string
                            hostnameOverride:
                              description: The hostnameOverride of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            imagePullSecrets:
                              description: The imagePullSecrets of a pod; see kubectl
                                explain pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            initContainers:
                              description: The initContainers of a pod; see kubectl
                                explain pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            nodeName:
                              description: The nodeName of a pod; see kubectl explain
                                pod.spec.
                              type: string
                            nodeSelector:
                              description: The nodeSelector of a pod; see kubectl
                                explain pod.spec.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            os:
                              description: The os of a pod; see kubectl explain pod.spec.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            overhead:
                              description: The overhead of a pod; see kubectl explain
                                pod.spec.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            preemptionPolicy:
                              description: The preemptionPolicy of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            priority:
                              description: The priority of a pod; see kubectl explain
                                pod.spec.
                              type: integer
                            priorityClassName:
                              description: The priorityClassName of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            readinessGates:
                              description: The readinessGates of a pod; see kubectl
                                explain pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            resourceClaims:
                              description: The resourceClaims of a pod; see kubectl
                                explain pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            resources:
                              description: The resources of a pod; see kubectl explain
                                pod.spec.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            restartPolicy:
                              description: The restartPolicy of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            runtimeClassName:
                              description: The runtimeClassName of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            schedulerName:
                              description: The schedulerName of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            schedulingGates:
                              description: The schedulingGates of a pod; see kubectl
                                explain pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            securityContext:
                              description: The securityContext of a pod; see kubectl
                                explain pod.spec.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            serviceAccount:
                              description: The serviceAccount of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            serviceAccountName:
                              description: The serviceAccountName of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            setHostnameAsFQDN:
                              description: The setHostnameAsFQDN of a pod; see kubectl
                                explain pod.spec.
                              type: boolean
                            shareProcessNamespace:
                              description: The shareProcessNamespace of a pod; see
                                kubectl explain pod.spec.
                              type: boolean
                            subdomain:
                              description: The subdomain of a pod; see kubectl explain
                                pod.spec.
                              type: string
                            terminationGracePeriodSeconds:
                              description: The terminationGracePeriodSeconds of a
                                pod; see kubectl explain pod.spec.
                              type: integer
                            tolerations:
                              description: The tolerations of a pod; see kubectl explain
                                pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            topologySpreadConstraints:
                              description: The topologySpreadConstraints of a pod;
                                see kubectl explain pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            volumes:
                              description: The volumes of a pod; see kubectl explain
                                pod.spec.
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                          type: object
                          x-kubernetes-validations:
                          - message: 'nodeName may not be set: Berth chooses the nodes'
                            rule: '!has(self.nodeName)'
                          - message: schedulerName may not be set
                            rule: '!has(self.schedulerName)'
                          - message: schedulingGates may not be set
                            rule: '!has(self.schedulingGates)'
                          - message: priority may not be set
                            rule: '!has(self.priority)'
                          - message: 'activeDeadlineSeconds may not be set: use timeLimit'
                            rule: '!has(self.activeDeadlineSeconds)'
                          - message: restartPolicy must be Never
                            rule: '!has(self.restartPolicy) || self.restartPolicy
                              == ''Never'''
                      type: object
                      x-kubernetes-validations:
                      - message: 'spec.priorityClassName may not be set: a job''s
                          priority comes from its QOS'
                        rule: '!has(self.spec) || !has(self.spec.priorityClassName)'
                  type: object
                  x-kubernetes-validations:
                  - message: set only one of memoryPerNode, memoryPerCpu and memoryPerGpu
                    rule: '[has(self.memoryPerNode), has(self.memoryPerCpu), has(self.memoryPerGpu)].filter(x,
                      x).size() <= 1'
                  - message: set only one of gpus, gpusPerNode and gpusPerTask
                    rule: '[has(self.gpus), has(self.gpusPerNode), has(self.gpusPerTask)].filter(x,
                      x).size() <= 1'
                  - fieldPath: .memoryPerGpu
                    message: needs gpus, gpusPerNode or gpusPerTask
                    rule: '!has(self.memoryPerGpu) || has(self.gpus) || has(self.gpusPerNode)
                      || has(self.gpusPerTask)'
                  - fieldPath: .gpuType
                    message: needs gpus, gpusPerNode or gpusPerTask
                    rule: '!has(self.gpuType) || has(self.gpus) || has(self.gpusPerNode)
                      || has(self.gpusPerTask)'
                  - fieldPath: .tasks
                    message: must be at least nodes, as each node runs a task
                    rule: '!has(self.tasks) || !has(self.nodes) || type(self.nodes)
                      != int || self.tasks >= self.nodes'
                  - fieldPath: .tasks
                    message: must be at most nodes times tasksPerNode
                    rule: '!has(self.tasks) || !has(self.nodes) || !has(self.tasksPerNode)
                      || type(self.nodes) != int || self.tasks <= self.nodes * self.tasksPerNode'
                maxItems: 16
                minItems: 1
                type: array
                x-kubernetes-validations:
                - message: no two components may have the same name
                  rule: self.all(one, !has(one.name) || self.exists_one(other, has(other.name)
                    && other.name == one.name))
              constraint:
                description: Which nodes will do, as Slurm's feature expression over
                  node labels, such as a100|h100 or disk=ssd&!spot.
                maxLength: 4096
                minLength: 1
                type: string
              cpusPerTask:
                description: The CPUs of each task. By default, 1.
                maximum: 65533.0
                minimum: 1.0
                type: integer
              deadline:
                description: The latest end. A job that can no longer meet it ends
                  as Deadline without running.
                format: date-time
                pattern: (a time such as 2027-01-04T18:00:00Z){0}^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-5][0-9]([.][0-9]{1,9})?(Z|[-+](0[0-9]|1[0-4]):[0-5][0-9])$
                type: string
              dependency:
                description: What must happen first, in Slurm's syntax, such as afterok:prepare
                  or afterany:12:13?singleton. A job is named by its ID, or by its
                  name in this namespace.
                maxLength: 16384
                pattern: (a dependency such as afterok:prepare, afterany:12:13 or
                  singleton){0}^(singleton|[0-9][0-9_*]*|after(any|ok|notok|corr)?(:[a-z0-9][-a-z0-9._*]*(\+[0-9]{1,7})?)+)([,?](singleton|[0-9][0-9_*]*|after(any|ok|notok|corr)?(:[a-z0-9][-a-z0-9._*]*(\+[0-9]{1,7})?)+))*$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be such as afterok:prepare, afterany:12:13 or singleton
                  rule: type(self) == string && self.matches('^(singleton|[0-9]|after(any|ok|notok|corr)?:.)')
              displayName:
                description: The name in SLURM_JOB_NAME, which may be any text. By
                  default, the object's name.
                maxLength: 1024
                minLength: 1
                type: string
              distribution:
                description: 'How task ranks are dealt to the nodes: block (the default),
                  cyclic or plane=N.'
                pattern: (block, cyclic, or plane= with a number){0}^(block|cyclic|plane=[1-9][0-9]{0,5})$
                type: string
              env:
                description: Environment variables, as in a container. They may refer
                  to the SLURM_* variables as $(NAME).
                items:
                  properties:
                    name:
                      description: The variable's name.
                      pattern: (a name of ASCII characters other than =){0}^[ -<>-~]+$
                      type: string
                    value:
                      description: Its value. Quote a number.
                      type: string
                    valueFrom:
                      description: Where its value comes from, as in a container.
                      properties:
                        configMapKeyRef:
                          description: The configMapKeyRef of a pod; see kubectl explain
                            pod.spec.
                          properties:
                            key:
                              description: The key of a pod; see kubectl explain pod.spec.
                              type: string
                            name:
                              description: The name of a pod; see kubectl explain
                                pod.spec.
                              type: string
                            optional:
                              description: The optional of a pod; see kubectl explain
                                pod.spec.
                              type: boolean
                          type: object
                        fieldRef:
                          description: The fieldRef of a pod; see kubectl explain
                            pod.spec.
                          properties:
                            apiVersion:
                              description: The apiVersion of a pod; see kubectl explain
                                pod.spec.
                              type: string
                            fieldPath:
                              description: The fieldPath of a pod; see kubectl explain
                                pod.spec.
                              type: string
                          type: object
                        fileKeyRef:
                          description: The fileKeyRef of a pod; see kubectl explain
                            pod.spec.
                          properties:
                            key:
                              description: The key of a pod; see kubectl explain pod.spec.
                              type: string
                            optional:
                              description: The optional of a pod; see kubectl explain
                                pod.spec.
                              type: boolean
                            path:
                              description: The path of a pod; see kubectl explain
                                pod.spec.
                              type: string
                            volumeName:
                              description: The volumeName of a pod; see kubectl explain
                                pod.spec.
                              type: string
                          type: object
                        resourceFieldRef:
                          description: The resourceFieldRef of a pod; see kubectl
                            explain pod.spec.
                          properties:
                            containerName:
                              description: The containerName of a pod; see kubectl
                                explain pod.spec.
                              type: string
                            divisor:
                              anyOf:
                              - type: integer
                              - type: string
                              description: The divisor of a pod; see kubectl explain
                                pod.spec.
                              x-kubernetes-int-or-string: true
                            resource:
                              description: The resource of a pod; see kubectl explain
                                pod.spec.
                              type: string
                          type: object
                        secretKeyRef:
                          description: The secretKeyRef of a pod; see kubectl explain
                            pod.spec.
                          properties:
                            key:
                              description: The key of a pod; see kubectl explain pod.spec.
                              type: string
                            name:
                              description: The name of a pod; see kubectl explain
                                pod.spec.
                              type: string
                            optional:
                              description: The optional of a pod; see kubectl explain
                                pod.spec.
                              type: boolean
                          type: object
                      type: object
                  required:
                  - name
                  type: object
                type: array
              envFrom:
                description: ConfigMaps and Secrets whose keys become environment
                  variables, as in a container.
                items:
                  properties:
                    configMapRef:
                      description: The configMapRef of a pod; see kubectl explain
                        pod.spec.
                      properties:
                        name:
                          description: The name of a pod; see kubectl explain pod.spec.
                          type: string
                        optional:
                          description: The optional of a pod; see kubectl explain
                            pod.spec.
                          type: boolean
                      type: object
                    prefix:
                      description: The prefix of a pod; see kubectl explain pod.spec.
                      type: string
                    secretRef:
                      description: The secretRef of a pod; see kubectl explain pod.spec.
                      properties:
                        name:
                          description: The name of a pod; see kubectl explain pod.spec.
                          type: string
                        optional:
                          description: The optional of a pod; see kubectl explain
                            pod.spec.
                          type: boolean
                      type: object
                  type: object
                type: array
              environmentSecret:
                description: The Secret with the environment that sbatch exported,
                  as NUL-separated NAME=value pairs under the key environment. The
                  script's pods wait for it.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              error:
                description: The file for the script's standard error. By default,
                  the same as output.
                maxLength: 4096
                minLength: 1
                type: string
              excludeNodes:
                description: Nodes that the job must not use, as a host list.
                maxLength: 16384
                minLength: 1
                type: string
              exclusive:
                description: Take whole nodes, shared with no other job.
                type: boolean
              gpuType:
                description: 'The type of GPU: words of its model, such as h100, or
                  a MIG profile, such as 1g.10gb.'
                maxLength: 63
                minLength: 1
                type: string
              gpus:
                description: How many GPUs the job has in total.
                maximum: 1000000.0
                minimum: 0.0
                type: integer
              gpusPerNode:
                description: The GPUs on each node.
                maximum: 65533.0
                minimum: 0.0
                type: integer
              gpusPerTask:
                description: The GPUs of each task.
                maximum: 65533.0
                minimum: 0.0
                type: integer
              hold:
                description: Keep the job from starting. It does not stop a job that
                  runs.
                type: boolean
              image:
                description: The container image. By default, the partition's defaultImage.
                maxLength: 1024
                minLength: 1
                type: string
              input:
                description: The file for the script's standard input. By default,
                  the input is empty.
                maxLength: 4096
                minLength: 1
                type: string
              mailType:
                description: What to send a mail or a notification about. An array
                  counts as one job, unless ArrayTasks is among these.
                items:
                  enum:
                  - ArrayTasks
                  - Begin
                  - End
                  - Fail
                  - InvalidDependency
                  - Requeue
                  - TimeLimit
                  type: string
                maxItems: 7
                type: array
              mailUser:
                description: Up to 10 addresses for the mail, with commas. By default,
                  the job's user. The site's webhook gets this as it is.
                maxLength: 1024
                minLength: 1
                type: string
              memoryPerCpu:
                description: The memory for each CPU, such as 2Gi.
                pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a size with a unit, such as 512Mi or 64Gi
                  rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
              memoryPerGpu:
                description: The memory for each GPU, such as 40Gi.
                pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a size with a unit, such as 512Mi or 64Gi
                  rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
              memoryPerNode:
                description: The memory on each node, such as 64Gi, or 0 for all of
                  it. At most 1Pi. By default, the partition's defaultMemoryPerCpu
                  for each CPU.
                pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a size with a unit, such as 512Mi or 64Gi
                  rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
              minTime:
                description: The shortest time limit that the job will take, if that
                  lets it start sooner.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              nice:
                description: Lower the job's priority by this much. Only an administrator
                  may make it negative.
                maximum: 2.147483645E9
                minimum: -2.147483645E9
                type: integer
              nodeList:
                description: Nodes that must be among the job's, as a host list such
                  as n[1-3],login.
                maxLength: 16384
                minLength: 1
                type: string
              nodes:
                description: 'How many nodes to run on, with one pod on each: a number,
                  or a range such as 2-4. By default, as few as hold the tasks.'
                pattern: (a number from 1 to 9999, or a range such as 2-4){0}^[1-9][0-9]{0,3}(-[1-9][0-9]{0,3})?$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a number from 1 to 9999, or a range such as 2-4
                  rule: 'type(self) == int ? self >= 1 && self <= 9999 : self.matches(''^[1-9][0-9]{0,3}(-[1-9][0-9]{0,3})?$'')'
              notBefore:
                description: The earliest start, such as 2027-01-04T18:00:00Z.
                format: date-time
                pattern: (a time such as 2027-01-04T18:00:00Z){0}^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-5][0-9]([.][0-9]{1,9})?(Z|[-+](0[0-9]|1[0-4]):[0-5][0-9])$
                type: string
              output:
                description: The file for the script's standard output, such as slurm-%j.out,
                  with Slurm's patterns and relative to workingDir. The output also
                  goes to the first pod's log, and by default only there.
                maxLength: 4096
                minLength: 1
                type: string
              partition:
                description: The partition to queue in, or several with commas, of
                  which the job takes the first that can start it. By default, the
                  one that is marked default.
                maxLength: 1024
                pattern: (up to 16 names in lower case, with commas between them and
                  no spaces){0}^[a-z0-9][-a-z0-9.]*(,[a-z0-9][-a-z0-9.]*){0,15}$
                type: string
              qos:
                description: The quality of service. By default, the account's defaultQos,
                  else normal.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              requests:
                description: One-shot actions, each carried out once and acknowledged
                  in status.requests. Acknowledged ones may be removed.
                items:
                  properties:
                    action:
                      description: Cancel ends tasks. Hold and Release act on tasks
                        that wait. Requeue runs tasks again, stopping those that run.
                        Signal sends a signal to the running tasks of a job with a
                        script.
                      enum:
                      - Cancel
                      - Hold
                      - Release
                      - Requeue
                      - Signal
                      type: string
                    id:
                      description: Any text that no other entry has. It tells a new
                        request from one that was carried out.
                      maxLength: 63
                      minLength: 1
                      type: string
                    indexes:
                      description: The array indexes, such as "7" or 1,3-5, or the
                        word failed for all that ended without success. By default,
                        all.
                      maxLength: 65536
                      pattern: (the word failed, or indexes such as 0-99 or 1,3,5){0}^(failed|[0-9]{1,7}(-[0-9]{1,7}(:[1-9][0-9]{0,6})?)?(,[0-9]{1,7}(-[0-9]{1,7}(:[1-9][0-9]{0,6})?)?)*)$
                      type: string
                    signal:
                      description: The signal to send, by name or by number, such
                        as USR1 or "10".
                      pattern: (a signal such as USR1, SIGTERM or 10){0}^([1-9]|[1-5][0-9]|6[0-4]|(SIG)?(HUP|INT|QUIT|ABRT|KILL|USR1|USR2|PIPE|ALRM|TERM|CHLD|CONT|STOP|TSTP|TTIN|TTOU|URG|XCPU|WINCH))$
                      type: string
                    target:
                      description: 'Who gets the signal: the tasks that srun started
                        (Steps, the default), the script alone (Batch), or both with
                        the script''s children (Full).'
                      enum:
                      - Batch
                      - Full
                      - Steps
                      type: string
                    user:
                      description: Who asks, for sacct to show of cancelled tasks.
                        It must be the caller's own name.
                      maxLength: 253
                      minLength: 1
                      type: string
                  required:
                  - action
                  - id
                  type: object
                  x-kubernetes-validations:
                  - message: the action Signal needs a signal, and no other takes
                      one
                    rule: (self.action == 'Signal') == has(self.signal)
                  - message: only the action Signal takes a target
                    rule: '!has(self.target) || has(self.signal)'
                maxItems: 32
                type: array
              requeue:
                description: Whether the job runs again after the cluster interrupted
                  it. By default it does, unless its pods vanished while the operator
                  was down, so that it may have finished.
                type: boolean
              reservation:
                description: The Reservation whose nodes and time the job uses.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              retries:
                description: Run the job, or each task of an array, again when it
                  fails.
                properties:
                  backoff:
                    description: The wait before the first retry, which doubles for
                      each further one, up to 64 times. By default, 10s.
                    pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or
                      UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a duration such as 90s, 1h30m, "4:00:00" (in
                        quotes), 2-00:00:00 or UNLIMITED
                      rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                  exceptExitCodes:
                    description: Do not retry after these exit codes.
                    items:
                      maximum: 255.0
                      minimum: 0.0
                      type: integer
                    maxItems: 256
                    type: array
                  limit:
                    description: How often a run that ends as Failed or OutOfMemory
                      is tried again.
                    maximum: 100.0
                    minimum: 0.0
                    type: integer
                  onExitCodes:
                    description: Retry only after these exit codes.
                    items:
                      maximum: 255.0
                      minimum: 0.0
                      type: integer
                    maxItems: 256
                    type: array
                required:
                - limit
                type: object
                x-kubernetes-validations:
                - message: set only one of onExitCodes and exceptExitCodes
                  rule: '!has(self.onExitCodes) || !has(self.exceptExitCodes)'
              schedule:
                description: Run the job again and again, at the times that these
                  five fields of a crontab give, such as 0 3 * * mon. Times that pass
                  while it waits or runs are skipped. Removing this makes the present
                  or coming run the last.
                maxLength: 1024
                minLength: 9
                type: string
              script:
                description: 'A batch script of at most 512 KiB, in place of command.
                  It runs once, on the first node, under the interpreter that its
                  #! line names, and starts tasks with srun.'
                maxLength: 524288
                type: string
                x-kubernetes-validations:
                - message: 'must begin with #! and the path of an interpreter, such
                    as #!/bin/sh'
                  rule: self.startsWith('#!') || self.startsWith('\ufeff#!')
                - message: must be at most 512 KiB
                  rule: size(bytes(self)) <= 524288
              signal:
                description: 'A warning before the time limit, in Slurm''s syntax:
                  USR1@90 signals the tasks of srun 90 seconds ahead, and B:USR1@90
                  the script itself. Without @, 60 seconds.'
                pattern: (a signal and its seconds before the limit, such as USR1@60
                  or B:TERM@300){0}^((B|R|BR|RB):)?([1-9]|[1-5][0-9]|6[0-4]|(SIG)?(HUP|INT|QUIT|ABRT|KILL|USR1|USR2|PIPE|ALRM|TERM|CHLD|CONT|STOP|TSTP|TTIN|TTOU|URG|XCPU|WINCH))(@[0-9]{1,5})?$
                type: string
              tasks:
                description: How many tasks the job has in total. By default, one
                  for each node.
                maximum: 1000000.0
                minimum: 1.0
                type: integer
              tasksPerNode:
                description: How many tasks each node holds.
                maximum: 65533.0
                minimum: 1.0
                type: integer
              template:
                description: A pod template, merged over the partition's. The job's
                  work runs in the container main. At most 32 KiB.
                properties:
                  metadata:
                    description: Labels and annotations for the pods.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations for the pods.
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels for the pods.
                        maxProperties: 64
                        type: object
                        x-kubernetes-validations:
                        - message: labels that begin with berth.dev/ are set by Berth
                          rule: self.all(key, !key.startsWith('berth.dev/'))
                    type: object
                  spec:
                    description: Any part of a pod's spec; see kubectl explain pod.spec.
                    properties:
                      activeDeadlineSeconds:
                        description: The activeDeadlineSeconds of a pod; see kubectl
                          explain pod.spec.
                        type: integer
                      affinity:
                        description: The affinity of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      automountServiceAccountToken:
                        description: The automountServiceAccountToken of a pod; see
                          kubectl explain pod.spec.
                        type: boolean
                      containers:
                        description: The containers of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      dnsConfig:
                        description: The dnsConfig of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      dnsPolicy:
                        description: The dnsPolicy of a pod; see kubectl explain pod.spec.
                        type: string
                      enableServiceLinks:
                        description: The enableServiceLinks of a pod; see kubectl
                          explain pod.spec.
                        type: boolean
                      ephemeralContainers:
                        description: The ephemeralContainers of a pod; see kubectl
                          explain pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      hostAliases:
                        description: The hostAliases of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      hostIPC:
                        description: The hostIPC of a pod; see kubectl explain pod.spec.
                        type: boolean
                      hostNetwork:
                        description: The hostNetwork of a pod; see kubectl explain
                          pod.spec.
                        type: boolean
                      hostPID:
                        description: The hostPID of a pod; see kubectl explain pod.spec.
                        type: boolean
                      hostUsers:
                        description: The hostUsers of a pod; see kubectl explain pod.spec.
                        type: boolean
                      hostname:
                        description: The hostname of a pod; see kubectl explain pod.spec.
                        type: string
                      hostnameOverride:
                        description: The hostnameOverride of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      imagePullSecrets:
                        description: The imagePullSecrets of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      initContainers:
                        description: The initContainers of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      nodeName:
                        description: The nodeName of a pod; see kubectl explain pod.spec.
                        type: string
                      nodeSelector:
                        description: The nodeSelector of a pod; see kubectl explain
                          pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      os:
                        description: The os of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      overhead:
                        description: The overhead of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      preemptionPolicy:
                        description: The preemptionPolicy of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      priority:
                        description: The priority of a pod; see kubectl explain pod.spec.
                        type: integer
                      priorityClassName:
                        description: The priorityClassName of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      readinessGates:
                        description: The readinessGates of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      resourceClaims:
                        description: The resourceClaims of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      resources:
                        description: The resources of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      restartPolicy:
                        description: The restartPolicy of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      runtimeClassName:
                        description: The runtimeClassName of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      schedulerName:
                        description: The schedulerName of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      schedulingGates:
                        description: The schedulingGates of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      securityContext:
                        description: The securityContext of a pod; see kubectl explain
                          pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      serviceAccount:
                        description: The serviceAccount of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      serviceAccountName:
                        description: The serviceAccountName of a pod; see kubectl
                          explain pod.spec.
                        type: string
                      setHostnameAsFQDN:
                        description: The setHostnameAsFQDN of a pod; see kubectl explain
                          pod.spec.
                        type: boolean
                      shareProcessNamespace:
                        description: The shareProcessNamespace of a pod; see kubectl
                          explain pod.spec.
                        type: boolean
                      subdomain:
                        description: The subdomain of a pod; see kubectl explain pod.spec.
                        type: string
                      terminationGracePeriodSeconds:
                        description: The terminationGracePeriodSeconds of a pod; see
                          kubectl explain pod.spec.
                        type: integer
                      tolerations:
                        description: The tolerations of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      topologySpreadConstraints:
                        description: The topologySpreadConstraints of a pod; see kubectl
                          explain pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      volumes:
                        description: The volumes of a pod; see kubectl explain pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                    type: object
                    x-kubernetes-validations:
                    - message: 'nodeName may not be set: Berth chooses the nodes'
                      rule: '!has(self.nodeName)'
                    - message: schedulerName may not be set
                      rule: '!has(self.schedulerName)'
                    - message: schedulingGates may not be set
                      rule: '!has(self.schedulingGates)'
                    - message: priority may not be set
                      rule: '!has(self.priority)'
                    - message: 'activeDeadlineSeconds may not be set: use timeLimit'
                      rule: '!has(self.activeDeadlineSeconds)'
                    - message: restartPolicy must be Never
                      rule: '!has(self.restartPolicy) || self.restartPolicy == ''Never'''
                type: object
                x-kubernetes-validations:
                - message: 'spec.priorityClassName may not be set: a job''s priority
                    comes from its QOS'
                  rule: '!has(self.spec) || !has(self.spec.priorityClassName)'
              timeLimit:
                description: How long the job may run, such as 90s, 1h30m, 4:00:00,
                  2-00:00:00 or UNLIMITED. It counts from when all pods run. By default,
                  the partition's defaultTime, else the most that is allowed. A short
                  limit lets a job start sooner, by backfill.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              timeZone:
                description: The time zone of the schedule, such as Europe/Oslo. By
                  default, UTC.
                maxLength: 64
                minLength: 1
                type: string
              topology:
                description: How close together the job's nodes must be, by the partition's
                  topologyLevels.
                properties:
                  preferred:
                    description: A level, such as rack, inside one of whose domains
                      the job would rather run.
                    maxLength: 317
                    minLength: 1
                    type: string
                  preferredDomains:
                    description: How many domains meet the preference, as Slurm's
                      --switches. By default, 1. Without preferred, they are those
                      of the lowest level.
                    maximum: 9999.0
                    minimum: 1.0
                    type: integer
                  required:
                    description: A level of the partition's topology, such as block.
                      All of the job's nodes are inside one of its domains.
                    maxLength: 317
                    minLength: 1
                    type: string
                  segment:
                    description: Keep each run of so many nodes, in rank order, inside
                      one domain of the lowest level. A job with more nodes takes
                      a multiple of it.
                    maximum: 9999.0
                    minimum: 1.0
                    type: integer
                  wait:
                    description: For how long the job waits for its preference, from
                      when it could have started without. It waits only if the plan
                      has room within that time. By default, 5m.
                    pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or
                      UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a duration such as 90s, 1h30m, "4:00:00" (in
                        quotes), 2-00:00:00 or UNLIMITED
                      rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                type: object
                x-kubernetes-validations:
                - fieldPath: .wait
                  message: needs preferred or preferredDomains
                  rule: '!has(self.wait) || has(self.preferred) || has(self.preferredDomains)'
              ttlAfterFinished:
                description: How long after its end the Job is deleted. By default
                  it stays, as GitOps tools would create it again.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              user:
                description: 'Whose job this is: the caller''s Kubernetes user name,
                  unless the caller is an administrator. Without one, the job belongs
                  to its namespace. Where Accounts or QOSes have rules for each user,
                  only an administrator may leave it out.'
                maxLength: 253
                minLength: 1
                type: string
              workingDir:
                description: The folder in which the command or script starts. By
                  default, the image's.
                maxLength: 4096
                minLength: 1
                type: string
              workload:
                description: The pods of another controller that this Job mirrors.
                  Only Berth sets it.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: The annotations from which the rest of the spec was
                      filled in.
                    type: object
                  beyondGang:
                    description: Whether these pods came on top of a gang that runs.
                    type: boolean
                  group:
                    description: The key that the pods share within their namespace.
                    type: string
                  owner:
                    description: The object that the pods belong to. A gang of plain
                      pods has none.
                    properties:
                      apiVersion:
                        description: Its API version.
                        type: string
                      kind:
                        description: Its kind.
                        type: string
                      name:
                        description: Its name.
                        type: string
                      uid:
                        description: Its UID.
                        type: string
                    required:
                    - apiVersion
                    - kind
                    - name
                    - uid
                    type: object
                  pods:
                    description: The UIDs of pods that queue one by one, in the order
                      of the array's indexes. Absent for a gang.
                    items:
                      type: string
                    type: array
                  queuedSince:
                    description: When the pods began to wait, from which their age
                      counts.
                    format: date-time
                    type: string
                required:
                - group
                - queuedSince
                type: object
            type: object
            x-kubernetes-validations:
            - fieldPath: .array
              message: cannot be changed, except for the limit after %
              rule: has(self.array) == has(oldSelf.array) && (!has(self.array) ||
                self.array.split('%', 2)[0] == oldSelf.array.split('%', 2)[0])
          status:
            description: What the operator last observed.
            properties:
              account:
                description: The account that the job is charged to.
                type: string
              array:
                description: The states of an array's tasks.
                properties:
                  completed:
                    description: How many succeeded.
                    type: integer
                  failed:
                    description: How many ended in any other way.
                    type: integer
                  indexes:
                    additionalProperties:
                      type: string
                    description: The indexes in each state, and under Held those that
                      are held. A long list is cut short with three dots.
                    type: object
                  pending:
                    description: How many wait.
                    type: integer
                  running:
                    description: How many run.
                    type: integer
                  total:
                    description: How many tasks there are. The last has the job's
                      ID, and the others' IDs follow it in order of index.
                    type: integer
                type: object
              conditions:
                description: Ready, Reconciling and Stalled for GitOps tools; Complete
                  and Failed for kubectl wait.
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
              endTime:
                description: When the job ended.
                format: date-time
                type: string
              exitCode:
                description: The exit code of the container main; of the first to
                  fail, on several nodes.
                type: integer
              expectedStart:
                description: When the job should start, if the jobs ahead use all
                  of their time.
                format: date-time
                type: string
              id:
                description: The job's ID, which is never used twice.
                type: integer
              maxTimeLimitSeconds:
                description: The most seconds to which the limit of the running job
                  can be raised. It is set only while its pods carry a deadline backstop.
                type: integer
              message:
                description: The reason in plain words.
                type: string
              nodes:
                description: The job's nodes, in rank order.
                items:
                  type: string
                type: array
              observedGeneration:
                description: The generation of the spec that this status describes.
                type: integer
              partition:
                description: The partition that the job runs in, or those that took
                  it while it waits.
                type: string
              progress:
                description: What a restarted operator needs to carry on. Its form
                  may grow.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              qos:
                description: The job's quality of service.
                type: string
              reason:
                description: Why the job waits or ended, in Slurm's word where Slurm
                  has one.
                type: string
              requests:
                description: The entries of spec.requests that have been carried out.
                items:
                  properties:
                    id:
                      description: The request's id.
                      type: string
                    message:
                      description: What came of it.
                      type: string
                  required:
                  - id
                  - message
                  type: object
                type: array
              restarts:
                description: How often the job was requeued.
                type: integer
              startTime:
                description: When all of the job's pods ran.
                format: date-time
                type: string
              state:
                description: Where the job is in its life. It is Pending until all
                  of its pods run.
                enum:
                - Cancelled
                - Completed
                - Deadline
                - Failed
                - NodeFail
                - OutOfMemory
                - Pending
                - Preempted
                - Running
                - Timeout
                type: string
              timeLimit:
                description: The time limit, after defaults.
                type: string
              user:
                description: The job's user, by the alias that the account gives,
                  if any.
                type: string
            required:
            - id
            - state
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec
          messageExpression: '[self.spec].map(self, (((has(self.workload) || (has(self.command)
            ? !has(self.script) : has(self.script) || has(self.components))) ? ''''
            : ''; set exactly one of command and script'') + ((!has(self.components)
            || !has(self.array)) ? '''' : ''; a job with components cannot be an array'')
            + ((has(self.script) || !(has(self.args) || has(self.output) || has(self.error)
            || has(self.input) || has(self.appendOutput) || has(self.signal) || has(self.environmentSecret)))
            ? '''' : ''; args, output, error, input, appendOutput, signal and environmentSecret
            need a script'') + (([has(self.memoryPerNode), has(self.memoryPerCpu),
            has(self.memoryPerGpu)].filter(x, x).size() <= 1) ? '''' : ''; set only
            one of memoryPerNode, memoryPerCpu and memoryPerGpu'') + (([has(self.gpus),
            has(self.gpusPerNode), has(self.gpusPerTask)].filter(x, x).size() <= 1)
            ? '''' : ''; set only one of gpus, gpusPerNode and gpusPerTask'') + ((!has(self.memoryPerGpu)
            || has(self.gpus) || has(self.gpusPerNode) || has(self.gpusPerTask)) ?
            '''' : ''; spec.memoryPerGpu needs gpus, gpusPerNode or gpusPerTask'')
            + ((!has(self.gpuType) || has(self.gpus) || has(self.gpusPerNode) || has(self.gpusPerTask))
            ? '''' : ''; spec.gpuType needs gpus, gpusPerNode or gpusPerTask'') +
            ((!has(self.tasks) || !has(self.nodes) || type(self.nodes) != int || self.tasks
            >= self.nodes) ? '''' : ''; spec.tasks must be at least nodes, as each
            node runs a task'') + ((!has(self.tasks) || !has(self.nodes) || !has(self.tasksPerNode)
            || type(self.nodes) != int || self.tasks <= self.nodes * self.tasksPerNode)
            ? '''' : ''; spec.tasks must be at most nodes times tasksPerNode'') +
            ((!has(self.schedule) || !has(self.array)) ? '''' : ''; spec.schedule
            cannot be used with array'') + ((!has(self.timeZone) || has(self.schedule))
            ? '''' : ''; spec.timeZone needs schedule'') + ((!has(self.components)
            || !(has(self.constraint) || has(self.cpusPerTask) || has(self.distribution)
            || has(self.excludeNodes) || has(self.exclusive) || has(self.gpuType)
            || has(self.gpus) || has(self.gpusPerNode) || has(self.gpusPerTask) ||
            has(self.memoryPerCpu) || has(self.memoryPerGpu) || has(self.memoryPerNode)
            || has(self.nodeList) || has(self.nodes) || has(self.tasks) || has(self.tasksPerNode)))
            ? '''' : ''; with components, these belong in each component: constraint,
            cpusPerTask, distribution, excludeNodes, exclusive, gpuType, gpus, gpusPerNode,
            gpusPerTask, memoryPerCpu, memoryPerGpu, memoryPerNode, nodeList, nodes,
            tasks, tasksPerNode'')).substring(2))[0]'
          optionalOldSelf: true
          rule: '(oldSelf.hasValue()) || [self.spec].all(self, (has(self.workload)
            || (has(self.command) ? !has(self.script) : has(self.script) || has(self.components)))
            && (!has(self.components) || !has(self.array)) && (has(self.script) ||
            !(has(self.args) || has(self.output) || has(self.error) || has(self.input)
            || has(self.appendOutput) || has(self.signal) || has(self.environmentSecret)))
            && ([has(self.memoryPerNode), has(self.memoryPerCpu), has(self.memoryPerGpu)].filter(x,
            x).size() <= 1) && ([has(self.gpus), has(self.gpusPerNode), has(self.gpusPerTask)].filter(x,
            x).size() <= 1) && (!has(self.memoryPerGpu) || has(self.gpus) || has(self.gpusPerNode)
            || has(self.gpusPerTask)) && (!has(self.gpuType) || has(self.gpus) ||
            has(self.gpusPerNode) || has(self.gpusPerTask)) && (!has(self.tasks) ||
            !has(self.nodes) || type(self.nodes) != int || self.tasks >= self.nodes)
            && (!has(self.tasks) || !has(self.nodes) || !has(self.tasksPerNode) ||
            type(self.nodes) != int || self.tasks <= self.nodes * self.tasksPerNode)
            && (!has(self.schedule) || !has(self.array)) && (!has(self.timeZone) ||
            has(self.schedule)) && (!has(self.components) || !(has(self.constraint)
            || has(self.cpusPerTask) || has(self.distribution) || has(self.excludeNodes)
            || has(self.exclusive) || has(self.gpuType) || has(self.gpus) || has(self.gpusPerNode)
            || has(self.gpusPerTask) || has(self.memoryPerCpu) || has(self.memoryPerGpu)
            || has(self.memoryPerNode) || has(self.nodeList) || has(self.nodes) ||
            has(self.tasks) || has(self.tasksPerNode))))'
        - fieldPath: .spec
          messageExpression: '[self.spec].map(self, (((has(self.workload) || (has(self.command)
            ? !has(self.script) : has(self.script) || has(self.components))) ? ''''
            : ''; set exactly one of command and script'') + ((!has(self.components)
            || !has(self.array)) ? '''' : ''; a job with components cannot be an array'')
            + ((has(self.script) || !(has(self.args) || has(self.output) || has(self.error)
            || has(self.input) || has(self.appendOutput) || has(self.signal) || has(self.environmentSecret)))
            ? '''' : ''; args, output, error, input, appendOutput, signal and environmentSecret
            need a script'') + (([has(self.memoryPerNode), has(self.memoryPerCpu),
            has(self.memoryPerGpu)].filter(x, x).size() <= 1) ? '''' : ''; set only
            one of memoryPerNode, memoryPerCpu and memoryPerGpu'') + (([has(self.gpus),
            has(self.gpusPerNode), has(self.gpusPerTask)].filter(x, x).size() <= 1)
            ? '''' : ''; set only one of gpus, gpusPerNode and gpusPerTask'') + ((!has(self.memoryPerGpu)
            || has(self.gpus) || has(self.gpusPerNode) || has(self.gpusPerTask)) ?
            '''' : ''; spec.memoryPerGpu needs gpus, gpusPerNode or gpusPerTask'')
            + ((!has(self.gpuType) || has(self.gpus) || has(self.gpusPerNode) || has(self.gpusPerTask))
            ? '''' : ''; spec.gpuType needs gpus, gpusPerNode or gpusPerTask'') +
            ((!has(self.tasks) || !has(self.nodes) || type(self.nodes) != int || self.tasks
            >= self.nodes) ? '''' : ''; spec.tasks must be at least nodes, as each
            node runs a task'') + ((!has(self.tasks) || !has(self.nodes) || !has(self.tasksPerNode)
            || type(self.nodes) != int || self.tasks <= self.nodes * self.tasksPerNode)
            ? '''' : ''; spec.tasks must be at most nodes times tasksPerNode'') +
            ((!has(self.schedule) || !has(self.array)) ? '''' : ''; spec.schedule
            cannot be used with array'') + ((!has(self.timeZone) || has(self.schedule))
            ? '''' : ''; spec.timeZone needs schedule'') + ((!has(self.components)
            || !(has(self.constraint) || has(self.cpusPerTask) || has(self.distribution)
            || has(self.excludeNodes) || has(self.exclusive) || has(self.gpuType)
            || has(self.gpus) || has(self.gpusPerNode) || has(self.gpusPerTask) ||
            has(self.memoryPerCpu) || has(self.memoryPerGpu) || has(self.memoryPerNode)
            || has(self.nodeList) || has(self.nodes) || has(self.tasks) || has(self.tasksPerNode)))
            ? '''' : ''; with components, these belong in each component: constraint,
            cpusPerTask, distribution, excludeNodes, exclusive, gpuType, gpus, gpusPerNode,
            gpusPerTask, memoryPerCpu, memoryPerGpu, memoryPerNode, nodeList, nodes,
            tasks, tasksPerNode'')).substring(2))[0]'
          rule: '(has(self.status) && (!has(oldSelf.status) || self.status != oldSelf.status))
            || [self.spec].all(self, (has(self.workload) || (has(self.command) ? !has(self.script)
            : has(self.script) || has(self.components))) && (!has(self.components)
            || !has(self.array)) && (has(self.script) || !(has(self.args) || has(self.output)
            || has(self.error) || has(self.input) || has(self.appendOutput) || has(self.signal)
            || has(self.environmentSecret))) && ([has(self.memoryPerNode), has(self.memoryPerCpu),
            has(self.memoryPerGpu)].filter(x, x).size() <= 1) && ([has(self.gpus),
            has(self.gpusPerNode), has(self.gpusPerTask)].filter(x, x).size() <= 1)
            && (!has(self.memoryPerGpu) || has(self.gpus) || has(self.gpusPerNode)
            || has(self.gpusPerTask)) && (!has(self.gpuType) || has(self.gpus) ||
            has(self.gpusPerNode) || has(self.gpusPerTask)) && (!has(self.tasks) ||
            !has(self.nodes) || type(self.nodes) != int || self.tasks >= self.nodes)
            && (!has(self.tasks) || !has(self.nodes) || !has(self.tasksPerNode) ||
            type(self.nodes) != int || self.tasks <= self.nodes * self.tasksPerNode)
            && (!has(self.schedule) || !has(self.array)) && (!has(self.timeZone) ||
            has(self.schedule)) && (!has(self.components) || !(has(self.constraint)
            || has(self.cpusPerTask) || has(self.distribution) || has(self.excludeNodes)
            || has(self.exclusive) || has(self.gpuType) || has(self.gpus) || has(self.gpusPerNode)
            || has(self.gpusPerTask) || has(self.memoryPerCpu) || has(self.memoryPerGpu)
            || has(self.memoryPerNode) || has(self.nodeList) || has(self.nodes) ||
            has(self.tasks) || has(self.tasksPerNode))))'
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: partitions.berth.dev
spec:
  group: berth.dev
  names:
    kind: Partition
    categories:
    - berth
    plural: partitions
    singular: partition
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.default
      name: Default
      type: boolean
    - jsonPath: .status.state
      name: State
      type: string
    - jsonPath: .spec.maxTime
      name: MaxTime
      type: string
    - jsonPath: .status.nodes.total
      name: Nodes
      type: integer
    - jsonPath: .status.nodes.idle
      name: Idle
      type: integer
    - jsonPath: .status.nodes.mixed
      name: Mixed
      type: integer
    - jsonPath: .status.nodes.allocated
      name: Allocated
      type: integer
    - jsonPath: .status.nodes.down
      name: Down
      type: integer
    - jsonPath: .status.jobs.running
      name: Running
      type: integer
    - jsonPath: .status.jobs.pending
      name: Pending
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: A set of nodes with a queue, and the defaults and limits of its
          jobs.
        properties:
          spec:
            description: What is asked for.
            properties:
              allowAccounts:
                description: The accounts that may use the partition, with those below
                  them. By default, all.
                items:
                  type: string
                type: array
              allowQos:
                description: The QOSes that may use the partition. By default, all.
                items:
                  type: string
                type: array
              billingWeights:
                description: What an hour of each resource costs in fair-share and
                  budgets. Without weights, a job pays for its largest part of each
                  node, counted in that node's CPUs.
                properties:
                  cpu:
                    description: The cost of a CPU. By default, 0 once any weight
                      is given.
                    maximum: 1000000.0
                    minimum: 0.0
                    type: number
                  gpu:
                    description: The cost of a GPU.
                    maximum: 1000000.0
                    minimum: 0.0
                    type: number
                  gpuTypes:
                    additionalProperties:
                      type: number
                    description: 'The cost of a GPU of each type, such as {h100: 40},
                      in place of gpu.'
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: must be from 0 to 1000000
                      rule: self.all(name, self[name] >= 0.0 && self[name] <= 1e6)
                  memoryGi:
                    description: The cost of a GiB of memory.
                    maximum: 1000000.0
                    minimum: 0.0
                    type: number
                type: object
              cpuUnit:
                description: Whether a job's CPU is a hardware Thread (the default),
                  as in Kubernetes, or a physical Core.
                enum:
                - Core
                - Thread
                type: string
              deadlineBackstop:
                description: Give pods an activeDeadlineSeconds, which ends them even
                  while the operator is down. It cannot be raised, so running jobs
                  then cannot be extended.
                type: boolean
              default:
                description: Whether jobs that name no partition come here.
                type: boolean
              defaultImage:
                description: The container image of jobs that name none.
                maxLength: 1024
                minLength: 1
                type: string
              defaultMemoryPerCpu:
                description: The memory for each CPU of jobs that ask for none, such
                  as 1Gi. Without it they take all of a node's memory, as in Slurm.
                pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a size with a unit, such as 512Mi or 64Gi
                  rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
              defaultTime:
                description: The time limit of jobs that give none, such as 30m. By
                  default, maxTime.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              drainsWait:
                description: Make kubectl drain wait for running jobs, by a PodDisruptionBudget
                  for each.
                type: boolean
              elastic:
                description: Has a node autoscaler make nodes while there is work
                  for them. Without it, the nodes are fixed.
                properties:
                  bootTime:
                    description: How long a new node is expected to take. By default,
                      3m.
                    pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or
                      UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a duration such as 90s, 1h30m, "4:00:00" (in
                        quotes), 2-00:00:00 or UNLIMITED
                      rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                  idleTime:
                    description: How long a node is kept after its last job. By default,
                      10m. UNLIMITED excludes the partition from scale-down.
                    pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or
                      UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a duration such as 90s, 1h30m, "4:00:00" (in
                        quotes), 2-00:00:00 or UNLIMITED
                      rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                  idleTimeBeforeFirstJob:
                    description: How long a node is kept that has had no job yet.
                      By default, idleTime.
                    pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or
                      UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a duration such as 90s, 1h30m, "4:00:00" (in
                        quotes), 2-00:00:00 or UNLIMITED
                      rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                  keepNodes:
                    description: The nodes that are excluded from scale-down, by label.
                      By default, none.
                    properties:
                      matchExpressions:
                        description: Requirements that must all hold.
                        items:
                          properties:
                            key:
                              description: The label.
                              type: string
                            operator:
                              description: How it is tested.
                              enum:
                              - DoesNotExist
                              - Exists
                              - In
                              - NotIn
                              type: string
                            values:
                              description: The values for In and NotIn.
                              items:
                                type: string
                              type: array
                          required:
                          - key
                          - operator
                          type: object
                          x-kubernetes-validations:
                          - fieldPath: .values
                            message: must be given for In and NotIn, and left out
                              for Exists and DoesNotExist
                            rule: (self.operator in ['In', 'NotIn']) == (has(self.values)
                              && self.values.size() > 0)
                        maxItems: 64
                        type: array
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: Labels that must all have these values.
                        type: object
                    type: object
                  maxCpus:
                    description: The most CPUs that it may have. Each node counts
                      as node.cpus.
                    maximum: 1.0E7
                    minimum: 0.0
                    type: integer
                  maxNodes:
                    description: The most nodes that the partition may have.
                    maximum: 5000.0
                    minimum: 0.0
                    type: integer
                  node:
                    description: What each new node offers to jobs, after the kubelet
                      and DaemonSets have taken theirs.
                    properties:
                      cpus:
                        description: Its CPUs, as Kubernetes counts them.
                        maximum: 100000.0
                        minimum: 1.0
                        type: integer
                      devices:
                        additionalProperties:
                          type: integer
                        description: Its other extended resources, such as network
                          adapters, with their counts.
                        maxProperties: 64
                        type: object
                      disk:
                        description: Its ephemeral storage, if jobs ask for any.
                        pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size with a unit, such as 512Mi or 64Gi
                          rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
                      gpuResource:
                        description: The extended resource that they are. By default,
                          the first of the operator's gpu.resources.
                        type: string
                      gpuType:
                        description: Their model, as jobs name it.
                        type: string
                      gpus:
                        description: Its GPUs.
                        maximum: 1024.0
                        minimum: 0.0
                        type: integer
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels that it must have, beside those of the
                          partition's nodeSelector.matchLabels.
                        maxProperties: 64
                        type: object
                      memory:
                        description: Its memory, such as 180Gi.
                        pattern: (a size with a unit, such as 512Mi or 64Gi){0}^(0|[0-9]{1,12}(\.[0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size with a unit, such as 512Mi or 64Gi
                          rule: 'type(self) == int ? self == 0 : self.matches(''^(0|[0-9]{1,12}([.][0-9]{1,6})?(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P))$'')'
                    required:
                    - cpus
                    - memory
                    type: object
                  placeholderImage:
                    description: The image of the pods that ask for nodes and keep
                      them. It must run until it is stopped. By default, registry.k8s.io/pause:3.10.
                    maxLength: 1024
                    minLength: 1
                    type: string
                  resumeTimeout:
                    description: How long it may take before it is given up, to be
                      asked for again after a pause. By default, 15m.
                    pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or
                      UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a duration such as 90s, 1h30m, "4:00:00" (in
                        quotes), 2-00:00:00 or UNLIMITED
                      rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
                  topologyValues:
                    description: The domains of the partition's topology in which
                      it may grow, the best first. By default the autoscaler chooses
                      one.
                    items:
                      type: string
                    maxItems: 64
                    type: array
                required:
                - node
                type: object
                x-kubernetes-validations:
                - message: give maxNodes or maxCpus
                  rule: has(self.maxNodes) || has(self.maxCpus)
                - fieldPath: .maxCpus
                  message: must allow at least one node
                  rule: '!has(self.maxCpus) || self.maxCpus == 0 || self.maxCpus >=
                    self.node.cpus'
              maxNodes:
                description: The most nodes that one job may have.
                maximum: 1000000.0
                minimum: 1.0
                type: integer
              maxTime:
                description: The longest time limit, such as 2-00:00:00. By default,
                  UNLIMITED.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              memoryHoldbackPercent:
                description: The part of each node's allocatable memory that jobs
                  leave free. By default 0, as the kubelet keeps a reserve.
                maximum: 99.0
                minimum: 0.0
                type: integer
              nodeSelector:
                description: The partition's nodes, by label. By default, all. Partitions
                  may overlap.
                properties:
                  matchExpressions:
                    description: Requirements that must all hold.
                    items:
                      properties:
                        key:
                          description: The label.
                          type: string
                        operator:
                          description: How it is tested.
                          enum:
                          - DoesNotExist
                          - Exists
                          - In
                          - NotIn
                          type: string
                        values:
                          description: The values for In and NotIn.
                          items:
                            type: string
                          type: array
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .values
                        message: must be given for In and NotIn, and left out for
                          Exists and DoesNotExist
                        rule: (self.operator in ['In', 'NotIn']) == (has(self.values)
                          && self.values.size() > 0)
                    maxItems: 64
                    type: array
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that must all have these values.
                    type: object
                type: object
              preemptMode:
                description: What happens to its jobs when a higher tier needs their
                  nodes. By default they are left to run.
                enum:
                - Cancel
                - Requeue
                type: string
              priority:
                description: Raises the priority of its jobs, in proportion to the
                  highest of any partition. By default, 1.
                maximum: 65533.0
                minimum: 0.0
                type: integer
              priorityTier:
                description: Jobs of a higher tier are considered before all jobs
                  of a lower one, and may preempt those of a partition that has a
                  preemptMode. By default, 1.
                maximum: 65533.0
                minimum: 0.0
                type: integer
              qos:
                description: A QOS whose limits apply to all of the partition's jobs,
                  besides their own.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              requireTimeLimit:
                description: Start only jobs that give a time limit.
                type: boolean
              state:
                description: Up (the default) takes and starts jobs. Down takes jobs
                  but starts none. Drain starts what is queued but takes no more.
                  Inactive does neither. Running jobs go on in every state.
                enum:
                - Down
                - Drain
                - Inactive
                - Up
                type: string
              template:
                description: Defaults for the jobs' pods, such as tolerations, shared
                  volumes or a runtime class.
                properties:
                  metadata:
                    description: Labels and annotations for the pods.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations for the pods.
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels for the pods.
                        maxProperties: 64
                        type: object
                        x-kubernetes-validations:
                        - message: labels that begin with berth.dev/ are set by Berth
                          rule: self.all(key, !key.startsWith('berth.dev/'))
                    type: object
                  spec:
                    description: Any part of a pod's spec; see kubectl explain pod.spec.
                    properties:
                      activeDeadlineSeconds:
                        description: The activeDeadlineSeconds of a pod; see kubectl
                          explain pod.spec.
                        type: integer
                      affinity:
                        description: The affinity of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      automountServiceAccountToken:
                        description: The automountServiceAccountToken of a pod; see
                          kubectl explain pod.spec.
                        type: boolean
                      containers:
                        description: The containers of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      dnsConfig:
                        description: The dnsConfig of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      dnsPolicy:
                        description: The dnsPolicy of a pod; see kubectl explain pod.spec.
                        type: string
                      enableServiceLinks:
                        description: The enableServiceLinks of a pod; see kubectl
                          explain pod.spec.
                        type: boolean
                      ephemeralContainers:
                        description: The ephemeralContainers of a pod; see kubectl
                          explain pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      hostAliases:
                        description: The hostAliases of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      hostIPC:
                        description: The hostIPC of a pod; see kubectl explain pod.spec.
                        type: boolean
                      hostNetwork:
                        description: The hostNetwork of a pod; see kubectl explain
                          pod.spec.
                        type: boolean
                      hostPID:
                        description: The hostPID of a pod; see kubectl explain pod.spec.
                        type: boolean
                      hostUsers:
                        description: The hostUsers of a pod; see kubectl explain pod.spec.
                        type: boolean
                      hostname:
                        description: The hostname of a pod; see kubectl explain pod.spec.
                        type: string
                      hostnameOverride:
                        description: The hostnameOverride of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      imagePullSecrets:
                        description: The imagePullSecrets of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      initContainers:
                        description: The initContainers of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      nodeName:
                        description: The nodeName of a pod; see kubectl explain pod.spec.
                        type: string
                      nodeSelector:
                        description: The nodeSelector of a pod; see kubectl explain
                          pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      os:
                        description: The os of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      overhead:
                        description: The overhead of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      preemptionPolicy:
                        description: The preemptionPolicy of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      priority:
                        description: The priority of a pod; see kubectl explain pod.spec.
                        type: integer
                      priorityClassName:
                        description: The priorityClassName of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      readinessGates:
                        description: The readinessGates of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      resourceClaims:
                        description: The resourceClaims of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      resources:
                        description: The resources of a pod; see kubectl explain pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      restartPolicy:
                        description: The restartPolicy of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      runtimeClassName:
                        description: The runtimeClassName of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      schedulerName:
                        description: The schedulerName of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      schedulingGates:
                        description: The schedulingGates of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      securityContext:
                        description: The securityContext of a pod; see kubectl explain
                          pod.spec.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      serviceAccount:
                        description: The serviceAccount of a pod; see kubectl explain
                          pod.spec.
                        type: string
                      serviceAccountName:
                        description: The serviceAccountName of a pod; see kubectl
                          explain pod.spec.
                        type: string
                      setHostnameAsFQDN:
                        description: The setHostnameAsFQDN of a pod; see kubectl explain
                          pod.spec.
                        type: boolean
                      shareProcessNamespace:
                        description: The shareProcessNamespace of a pod; see kubectl
                          explain pod.spec.
                        type: boolean
                      subdomain:
                        description: The subdomain of a pod; see kubectl explain pod.spec.
                        type: string
                      terminationGracePeriodSeconds:
                        description: The terminationGracePeriodSeconds of a pod; see
                          kubectl explain pod.spec.
                        type: integer
                      tolerations:
                        description: The tolerations of a pod; see kubectl explain
                          pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      topologySpreadConstraints:
                        description: The topologySpreadConstraints of a pod; see kubectl
                          explain pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      volumes:
                        description: The volumes of a pod; see kubectl explain pod.spec.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                    type: object
                    x-kubernetes-validations:
                    - message: 'nodeName may not be set: Berth chooses the nodes'
                      rule: '!has(self.nodeName)'
                    - message: schedulerName may not be set
                      rule: '!has(self.schedulerName)'
                    - message: schedulingGates may not be set
                      rule: '!has(self.schedulingGates)'
                    - message: priority may not be set
                      rule: '!has(self.priority)'
                    - message: 'activeDeadlineSeconds may not be set: use timeLimit'
                      rule: '!has(self.activeDeadlineSeconds)'
                    - message: restartPolicy must be Never
                      rule: '!has(self.restartPolicy) || self.restartPolicy == ''Never'''
                type: object
              threadsPerCore:
                description: The threads of a core, where cpuUnit is Core. By default,
                  2.
                maximum: 8.0
                minimum: 1.0
                type: integer
              topologyKey:
                description: A node label, such as that of a rack, placement group
                  or zone, as the only level. By default, a job's nodes all have one
                  value of it.
                maxLength: 317
                minLength: 1
                type: string
              topologyLevels:
                description: The shape of the network, the widest level first. Jobs
                  are placed in the tightest domain that has room, and may require
                  or prefer a level.
                items:
                  properties:
                    key:
                      description: The node label whose value names a node's domain,
                        such as example.com/rack.
                      maxLength: 317
                      minLength: 1
                      type: string
                    name:
                      description: What jobs call the level, such as rack.
                      maxLength: 63
                      pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                      type: string
                  required:
                  - key
                  - name
                  type: object
                maxItems: 8
                minItems: 1
                type: array
                x-kubernetes-validations:
                - message: each level needs a name and a key of its own
                  rule: self.all(level, self.exists_one(other, other.name == level.name
                    || other.key == level.key))
              topologyMode:
                description: Required makes every job wait for room in one domain
                  of the widest level, and is the default with topologyKey. Preferred
                  lets a job spread, but one with a range of nodes takes fewer to
                  stay in one domain.
                enum:
                - Preferred
                - Required
                type: string
            type: object
            x-kubernetes-validations:
            - message: set only one of topologyKey and topologyLevels
              rule: '!has(self.topologyKey) || !has(self.topologyLevels)'
            - fieldPath: .topologyLevels
              message: an elastic partition takes one level, as Berth cannot tell
                where in a domain a new node will be
              rule: '!has(self.elastic) || !has(self.topologyLevels) || size(self.topologyLevels)
                == 1'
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
              cpus:
                description: Its CPUs.
                properties:
                  allocated:
                    description: How many jobs hold.
                    type: integer
                  total:
                    description: How many there are.
                    type: integer
                type: object
              elastic:
                description: How an elastic partition is changing.
                properties:
                  poweredDown:
                    description: Nodes that it may still ask for.
                    type: integer
                  poweringDown:
                    description: Nodes that it has released, and that still exist.
                    type: integer
                  poweringUp:
                    description: Nodes that it has asked for.
                    type: integer
                type: object
              gpus:
                description: Its GPUs.
                properties:
                  allocated:
                    description: How many jobs hold.
                    type: integer
                  total:
                    description: How many there are.
                    type: integer
                type: object
              jobs:
                description: Its jobs.
                properties:
                  pending:
                    description: Jobs that wait.
                    type: integer
                  running:
                    description: Jobs that hold nodes.
                    type: integer
                type: object
              nodes:
                description: The partition's nodes, by how busy they are.
                properties:
                  allocated:
                    description: Nodes that jobs or other pods fill.
                    type: integer
                  down:
                    description: Nodes that are cordoned or not ready.
                    type: integer
                  idle:
                    description: Nodes without a job, of which other pods hold little.
                    type: integer
                  mixed:
                    description: Nodes in use, with CPUs to spare.
                    type: integer
                  total:
                    description: All nodes.
                    type: integer
                type: object
              observedGeneration:
                description: The generation of the spec that this status describes.
                type: integer
              state:
                description: The state in force.
                enum:
                - Down
                - Drain
                - Inactive
                - Up
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: reservations.berth.dev
spec:
  group: berth.dev
  names:
    kind: Reservation
    categories:
    - berth
    plural: reservations
    singular: reservation
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.startTime
      name: Start
      type: string
    - jsonPath: .spec.duration
      name: Duration
      type: string
    - jsonPath: .spec.repeat
      name: Repeat
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: Nodes set aside for a time, for maintenance or for certain accounts
          and users. Other jobs start on them only if they end before it.
        properties:
          spec:
            description: What is asked for.
            properties:
              accounts:
                description: Accounts whose jobs may run in it, by naming it.
                items:
                  type: string
                type: array
              duration:
                description: How long it lasts, such as 4h, or UNLIMITED.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              maintenance:
                description: The nodes are taken for maintenance.
                type: boolean
              nodeSelector:
                description: The nodes, by label. An empty selector means all.
                properties:
                  matchExpressions:
                    description: Requirements that must all hold.
                    items:
                      properties:
                        key:
                          description: The label.
                          type: string
                        operator:
                          description: How it is tested.
                          enum:
                          - DoesNotExist
                          - Exists
                          - In
                          - NotIn
                          type: string
                        values:
                          description: The values for In and NotIn.
                          items:
                            type: string
                          type: array
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .values
                        message: must be given for In and NotIn, and left out for
                          Exists and DoesNotExist
                        rule: (self.operator in ['In', 'NotIn']) == (has(self.values)
                          && self.values.size() > 0)
                    maxItems: 64
                    type: array
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that must all have these values.
                    type: object
                type: object
              nodes:
                description: The nodes, as a host list such as n[1-3].
                maxLength: 16384
                minLength: 1
                type: string
              partition:
                description: The nodes of this partition.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              repeat:
                description: Begin again each day or week, at the same time on the
                  clock. By default it happens once.
                enum:
                - Daily
                - Weekly
                type: string
              startTime:
                description: When it begins, or first begins, such as 2027-01-04T08:00:00+01:00.
                format: date-time
                pattern: (a time such as 2027-01-04T18:00:00Z){0}^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-5][0-9]([.][0-9]{1,9})?(Z|[-+](0[0-9]|1[0-4]):[0-5][0-9])$
                type: string
              timeZone:
                description: The zone of that clock, such as Europe/Berlin. By default,
                  UTC.
                maxLength: 64
                minLength: 1
                type: string
              users:
                description: Users whose jobs may run in it, by naming it.
                items:
                  type: string
                type: array
            required:
            - duration
            - startTime
            type: object
            x-kubernetes-validations:
            - message: set one of nodes, nodeSelector and partition
              rule: '[has(self.nodes), has(self.nodeSelector), has(self.partition)].filter(x,
                x).size() == 1'
            - message: set maintenance, or the accounts or users that it is for
              rule: (has(self.maintenance) && self.maintenance) || has(self.accounts)
                || has(self.users)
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
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: berth-job
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
description: The pods of Berth's jobs, for which Kubernetes must not preempt other pods.
value: 0
preemptionPolicy: Never
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: "berth"
  namespace: "berth-system"
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: berth-history
  namespace: "berth-system"
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: "10Gi"
---
# For salloc, srun, si, sjoin and sstat. The policy berth-pod-access keeps it from other users' jobs.
# It is not part of berth-submitter, as it reaches the namespace's other pods too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-interactive
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
rules:
  # Over a WebSocket the verb is get, and over SPDY create.
  - apiGroups: [""]
    resources: [pods/exec, pods/portforward]
    verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-operator
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
rules:
  # The operator reads specs and writes status, never the other way round.
  - apiGroups: [berth.dev]
    resources: [jobs, partitions, qoses, accounts, reservations]
    verbs: [get, list, watch]
  - apiGroups: [berth.dev]
    resources: [jobs/status, partitions/status, qoses/status, accounts/status, reservations/status]
    verbs: [update, patch]
  # For ttlAfterFinished. Only an administrator may delete another's job.
  - apiGroups: [berth.dev]
    resources: [jobs]
    verbs: [delete, administer]
  # A job's spec.user counts only while the policy that checks it is in force.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
    verbs: [list, watch]
  # For owner references that block a Job's deletion.
  - apiGroups: [berth.dev]
    resources: [jobs/finalizers]
    verbs: [update]
  # The job ID counter and past usage.
  - apiGroups: [berth.dev]
    resources: [checkpoints]
    verbs: [get, create, update]
  # What decides where a pod may run.
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumeclaims, persistentvolumes, resourcequotas]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list, watch]
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, resourceslices, resourceclaims, resourceclaimtemplates]
    verbs: [list, watch]
  # On a node whose GPUs come from ResourceSlices, a job's pod claims them through a template.
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaimtemplates]
    verbs: [create]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [pods/binding, events]
    verbs: [create]
  # To keep jobs' output, and to learn who may read it.
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [berth.dev]
    resources: [outputrequests]
    verbs: [get, list, delete]
  # A job that competes with the default scheduler's pods is nominated for its node.
  - apiGroups: [""]
    resources: [pods/status]
    verbs: [patch]
  # Karpenter reports a spot interruption only in an Event.
  - apiGroups: [""]
    resources: [events]
    verbs: [list, watch]
  # A headless Service gives the pods of a job their names.
  - apiGroups: [""]
    resources: [services]
    verbs: [create, delete]
  # A script reaches its pods in a Secret. Any other verb, even delete, would show the contents of others.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  # For partitions that make drains wait.
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [create, delete]
---
# Bind it in a namespace. Whoever may create pods there through edit or admin gains nothing by it, so they get it too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-submitter
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [berth.dev]
    resources: [jobs]
    verbs: [get, list, watch, create, update, patch, delete]
  # For the environment that sbatch exports. Reading Secrets would show everyone else's.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [berth.dev]
    resources: [outputrequests]
    verbs: [create]
---
# Bind it cluster-wide. It grants no Job, as a Job holds its script and variables.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-viewer
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [berth.dev]
    resources: [partitions, qoses, accounts, reservations]
    verbs: [get, list, watch]
  # The API server serves no such resource. The exposed page and API ask for this right.
  - apiGroups: [berth.dev]
    resources: [queue]
    verbs: [get]
---
# Whoever has view in a namespace reads its pods and ConfigMaps already.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-job-reader
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [berth.dev]
    resources: [jobs]
    verbs: [get, list, watch]
---
# Lets those who may read a namespace's logs read its kept output too. An OutputRequest changes nothing.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-output-reader
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [berth.dev]
    resources: [outputrequests]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-administrator
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [berth.dev]
    resources: [jobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection, administer]
  - apiGroups: [berth.dev]
    resources: [partitions, qoses, accounts, reservations]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [berth.dev]
    resources: [outputrequests]
    verbs: [create]
  # For berth doctor, which asks the operator too.
  - apiGroups: [""]
    resources: [pods/portforward]
    verbs: [get, create]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
    verbs: [list]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list]
  - apiGroups: [""]
    resources: [limitranges]
    verbs: [list]
  # To drain and resume nodes.
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch, patch]
---
# For the pods of other controllers; see docs/administrators/workloads.md.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-workloads
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
rules:
  # Each workload is mirrored by a Job.
  - apiGroups: [berth.dev]
    resources: [jobs]
    verbs: [create]
  # Owners and PodGroups say which pods are a gang. A kind is watched only once a pod that asks for Berth needs it.
  - apiGroups: [apps]
    resources: [deployments, replicasets, statefulsets]
    verbs: [list, watch]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [list, watch]
  - apiGroups: [leaderworkerset.x-k8s.io]
    resources: [leaderworkersets]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [podgroups, workloads]
    verbs: [list, watch]
  - apiGroups: [scheduling.x-k8s.io]
    resources: [podgroups]
    verbs: [list, watch]
  - apiGroups: [kubeflow.org]
    resources: [jaxjobs]
    verbs: [list, watch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch, patch]
  - apiGroups: [jobset.x-k8s.io]
    resources: [jobsets]
    verbs: [list, watch]
  - apiGroups: [kubeflow.org]
    resources: [mpijobs]
    verbs: [list, watch]
  - apiGroups: [kubeflow.org]
    resources: [paddlejobs]
    verbs: [list, watch]
  - apiGroups: [kubeflow.org]
    resources: [pytorchjobs]
    verbs: [list, watch]
  - apiGroups: [ray.io]
    resources: [rayclusters]
    verbs: [list, watch]
  - apiGroups: [ray.io]
    resources: [rayjobs]
    verbs: [list, watch]
  - apiGroups: [sparkoperator.k8s.io]
    resources: [sparkapplications]
    verbs: [list, watch]
  - apiGroups: [kubeflow.org]
    resources: [tfjobs]
    verbs: [list, watch]
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainjobs]
    verbs: [list, watch]
  - apiGroups: [kubeflow.org]
    resources: [xgboostjobs]
    verbs: [list, watch]
  # A claim that waits for its first consumer is told the pod's node.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: berth-operator
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: berth-operator
subjects:
  - kind: ServiceAccount
    name: "berth"
    namespace: "berth-system"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: berth-workloads
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: berth-workloads
subjects:
  - kind: ServiceAccount
    name: "berth"
    namespace: "berth-system"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: berth-lease
  namespace: "berth-system"
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [berth]
    verbs: [get, update, patch]
---
# The way to the read-only API. In a ClusterRole, it would open every pod's ports.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: berth-viewer
  namespace: "berth-system"
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  # Over a WebSocket the verb is get, and over SPDY create.
  - apiGroups: [""]
    resources: [pods/portforward]
    verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: berth-lease
  namespace: "berth-system"
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: berth-lease
subjects:
  - kind: ServiceAccount
    name: "berth"
    namespace: "berth-system"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: berth
  namespace: "berth-system"
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 1
  strategy:
    # Only one pod can have SQLite's volume.
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: berth
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: berth
        app.kubernetes.io/component: operator
    spec:
      serviceAccountName: "berth"
      enableServiceLinks: false
      securityContext:
        fsGroup: 65532
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: operator
          image: "berth:0.1.0"
          imagePullPolicy: IfNotPresent
          env:
            - name: BERTH_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: BERTH_POD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            # The C library would keep freed memory for each of many threads.
            - name: MALLOC_ARENA_MAX
              value: "2"
            - name: BERTH_AGENT_IMAGE
              value: "berth:0.1.0"
            - name: BERTH_CLUSTER_DOMAIN
              value: "cluster.local"
            - name: BERTH_PODS_PRIORITY_CLASS
              value: "berth-job"
            - name: BERTH_HISTORY_RETENTION
              value: "8760h"
            - name: BERTH_MONITORING_MAX_ACCOUNTS
              value: "100"
          ports:
            - name: metrics
              containerPort: 9000
          startupProbe:
            failureThreshold: 180
            httpGet:
              path: /q/health/live
              port: metrics
            periodSeconds: 1
            timeoutSeconds: 5
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /q/health/live
              port: metrics
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /q/health/ready
              port: metrics
            periodSeconds: 3
            timeoutSeconds: 5
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: data, mountPath: /var/lib/berth}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: data, persistentVolumeClaim: {claimName: "berth-history"}}
---
# Without these, the operator would queue in the API server behind every other service account.
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: berth-lease
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
spec:
  priorityLevelConfiguration: {name: leader-election}
  matchingPrecedence: 210
  distinguisherMethod: {type: ByNamespace}
  rules:
    - subjects:
        - kind: ServiceAccount
          serviceAccount: {name: "berth", namespace: "berth-system"}
      resourceRules:
        - apiGroups: ["coordination.k8s.io"]
          resources: ["leases"]
          verbs: ["*"]
          namespaces: ["*"]
          clusterScope: true
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: berth-operator
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
spec:
  priorityLevelConfiguration: {name: workload-high}
  matchingPrecedence: 850
  distinguisherMethod: {type: ByNamespace}
  rules:
    - subjects:
        - kind: ServiceAccount
          serviceAccount: {name: "berth", namespace: "berth-system"}
      resourceRules:
        - apiGroups: ["*"]
          resources: ["*"]
          verbs: ["*"]
          namespaces: ["*"]
          clusterScope: true
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-jobs
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      request.operation != 'CREATE' || object.metadata.?annotations[?'berth.dev/own-identity'].hasValue()
      || object.spec.exists(key,
        key in ['cancelledBy', 'requests', 'nice', 'adminHold', 'env', 'envFrom', 'template', 'components']
        || (key == 'environmentSecret' && object.spec[key] != object.metadata.name + '-env')
        || (key == 'user' && object.spec[key] != request.userInfo.username
          && !authorizer.requestResource.check('administer').allowed())
        || (key == 'workload' && !authorizer.group('berth.dev').resource('checkpoints').check('update').allowed()))
    name: may-break-a-rule
  matchConstraints:
    resourceRules:
    - apiGroups:
      - berth.dev
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resources:
      - jobs
  validations:
  - expression: |-
      request.operation != 'CREATE' || variables.spec.?user.orValue(request.userInfo.username) == request.userInfo.username
      || variables.administrator
    messageExpression: '''spec.user must be your own name, '' + request.userInfo.username
      + '': only an administrator submits for others'''
    reason: Forbidden
  - expression: |-
      request.operation != 'UPDATE' || variables.owner == request.userInfo.username
      || (variables.changedFields == [] && !variables.changesMetadata) || variables.administrator
    messageExpression: '''spec.user is '' + string(variables.owner) + '': only that
      user or an administrator may change this job'''
    reason: Forbidden
  - expression: |-
      request.operation != 'DELETE' || variables.owner == request.userInfo.username || variables.administrator
      || authorizer.group('*').resource('*').check('delete').allowed()
    messageExpression: '''spec.user is '' + string(variables.owner) + '': only that
      user or an administrator may delete this job'''
    reason: Forbidden
  - expression: |-
      request.operation != 'CREATE' || !has(variables.spec.workload)
      || authorizer.group('berth.dev').resource('checkpoints').check('update').allowed()
    message: 'spec.workload is set by Berth alone: give the pods schedulerName berth,
      and Berth makes their Job'
    reason: Forbidden
  - expression: |-
      !has(variables.spec.workload) || variables.changedFields.all(key, key in [
        'cancel', 'cancelledBy', 'hold', 'adminHold', 'requests', 'nice', 'displayName', 'comment', 'mailType', 'mailUser',
        'partition', 'qos', 'account', 'reservation', 'dependency', 'timeLimit', 'minTime', 'notBefore', 'deadline', 'topology'])
    message: 'this job mirrors another controller''s pods, which decide its size and
      nodes: change their owner'
    reason: Invalid
  - expression: |-
      !has(variables.spec.workload) || !('requests' in variables.changedFields)
      || (!variables.finished && !variables.spec.?requeue.hasValue())
      || !variables.requests.exists(entry, entry.action == 'Requeue' && !(entry.id in variables.acknowledged))
    message: this job cannot be requeued, as nothing would create its pods again
    reason: Invalid
  - expression: variables.changedFixedFields == []
    messageExpression: 'variables.changedFixedFields.map(key, ''spec.'' + string(key)).join('',
      '') + '' cannot be changed: submit a new job'''
    reason: Invalid
  - expression: size(variables.changedTooLate) == 0
    messageExpression: |-
      variables.changedTooLate.map(key, 'spec.' + string(key)).join(', ') + ' cannot be changed, as the job has '
      + (variables.finished ? 'finished' : 'started') + ': requeue it with a hold first, or submit a new job'
    reason: Invalid
  - expression: |-
      !has(variables.status.array) || !variables.changedFields.exists(key, key in ['account', 'qos'])
      || size(variables.attempts) == 0
    message: 'spec.account and spec.qos cannot be changed while tasks of the array
      run: hold it until they have ended'
    reason: Invalid
  - expression: |-
      !('requests' in variables.changedFields) || variables.requests.all(entry,
        variables.requests.exists_one(other, other.id == entry.id)
        && (!(entry.id in variables.acknowledged) || entry in variables.oldSpec.?requests.orValue([])))
    message: 'spec.requests: each id is carried out once, so give a new or changed
      request an id of its own'
    reason: Invalid
  - expression: |-
      (!variables.changedFields.exists(key, key == 'cancelledBy' || (key == 'cancel' && variables.spec.?cancel.orValue(false)))
        && request.operation != 'CREATE'
        || variables.spec.?cancelledBy.orValue(request.userInfo.username) == request.userInfo.username)
      && variables.requests.all(entry, entry.?user.orValue(request.userInfo.username) == request.userInfo.username
        || entry in variables.oldSpec.?requests.orValue([]))
      || variables.administrator
    messageExpression: '''spec.cancelledBy and the user of a request must be your
      own name, '' + request.userInfo.username + '', or be left out'''
    reason: Forbidden
  - expression: |-
      !('timeLimit' in variables.changedFields)
      || (variables.limits[0] <= variables.limits[1] && (variables.waits || variables.limits[0] <= variables.limits[2])
        && variables.attempts.all(attempt, !has(attempt.limitSeconds) || variables.limits[0] <= attempt.limitSeconds))
      || variables.administrator
    message: 'spec.timeLimit: only an administrator may raise or remove a time limit,
      so ask an administrator'
    reason: Forbidden
  - expression: '!(''timeLimit'' in variables.changedFields) || has(variables.spec.timeLimit)
      || size(variables.attempts) == 0'
    message: 'spec.timeLimit cannot be removed while the job runs: set it to a duration
      or to UNLIMITED'
    reason: Invalid
  - expression: |-
      !('timeLimit' in variables.changedFields) || variables.waits
      || variables.attempts.exists(attempt, !has(attempt.outcome))
    message: spec.timeLimit cannot be changed, as the job's pods are being stopped
    reason: Invalid
  - expression: |-
      !('timeLimit' in variables.changedFields) || !has(variables.status.maxTimeLimitSeconds)
      || variables.limits[0] <= variables.status.maxTimeLimitSeconds
    messageExpression: |-
      'spec.timeLimit can be at most ' + string(variables.status.maxTimeLimitSeconds) + 's while the job runs: its pods'
      + ' were started with a deadline (deadlineBackstop in the partition), which Kubernetes cannot extend'
    reason: Invalid
  - expression: |-
      request.operation == 'DELETE' || variables.spec.?nice.orValue(0) >= variables.oldSpec.?nice.orValue(0)
      || variables.administrator
    message: 'spec.nice: only an administrator may lower it or make it negative, as
      that raises the job''s priority'
    reason: Forbidden
  - expression: |-
      request.operation == 'DELETE' || variables.spec.?adminHold.orValue(false) == variables.oldSpec.?adminHold.orValue(false)
      || variables.administrator
    message: 'spec.adminHold: only an administrator may set or lift it'
    reason: Forbidden
  - expression: |-
      !('berth.dev/own-identity' in variables.annotations)
      || variables.annotations[?'berth.dev/own-identity'] == variables.oldAnnotations[?'berth.dev/own-identity']
      || variables.administrator
    message: 'the annotation berth.dev/own-identity: only an administrator may let
      a job choose its uid and gid'
    reason: Forbidden
  - expression: size(variables.foreignEnvironments) == 0 || variables.administrator
    messageExpression: |-
      'spec.environmentSecret, env, envFrom and template may not name the Secret ' + variables.foreignEnvironments[0]
      + ': a name that ends in -env is kept for the environment of the job that it is named after'
    reason: Forbidden
  - expression: size(variables.scripts) == 0
    messageExpression: |-
      'spec.environmentSecret, env, envFrom and template may not name the Secret ' + variables.scripts[0]
      + ': it holds the script of another job, and the key of its agents'
    reason: Forbidden
  variables:
  - expression: authorizer.requestResource.check('administer').allowed()
    name: administrator
  - expression: 'object == null ? {} : object.?spec.orValue({})'
    name: spec
  - expression: 'oldObject == null ? {} : oldObject.?spec.orValue({})'
    name: oldSpec
  - expression: variables.oldSpec.?user.orValue(request.userInfo.username)
    name: owner
  - expression: 'object == null ? {} : object.metadata.?annotations.orValue({})'
    name: annotations
  - expression: 'oldObject == null ? {} : oldObject.metadata.?annotations.orValue({})'
    name: oldAnnotations
  - expression: |-
      request.operation != 'UPDATE' ? [] :
        variables.spec.filter(key, !(key in variables.oldSpec) || variables.spec[key] != variables.oldSpec[key])
        + variables.oldSpec.filter(key, !(key in variables.spec))
    name: changedFields
  - expression: '!has(variables.spec.schedule)'
    name: endsSchedule
  - expression: |-
      variables.changedFields.filter(key, !variables.endsSchedule || !(key in ['schedule', 'timeZone'])).filter(key, !(key in [
        'cancel', 'cancelledBy', 'array',
        'hold', 'adminHold', 'requests', 'requeue', 'nice', 'displayName', 'comment', 'mailType', 'mailUser',
        'partition', 'qos', 'account', 'reservation', 'dependency', 'timeLimit', 'minTime', 'notBefore', 'deadline',
        'nodes', 'tasks', 'tasksPerNode', 'cpusPerTask', 'exclusive', 'constraint', 'nodeList', 'excludeNodes', 'topology',
        'memoryPerNode', 'memoryPerCpu', 'memoryPerGpu', 'gpus', 'gpusPerNode', 'gpusPerTask', 'gpuType']))
    name: changedFixedFields
  - expression: |-
      variables.annotations.exists(key, key.startsWith('berth.dev/')
        && variables.oldAnnotations[?key] != optional.of(variables.annotations[key]))
      || variables.oldAnnotations.exists(key, key.startsWith('berth.dev/') && !(key in variables.annotations))
      || object.metadata.?ownerReferences.orValue([]).exists(added,
        !oldObject.metadata.?ownerReferences.orValue([]).exists(known, known.uid == added.uid))
    name: changesMetadata
  - expression: 'oldObject == null ? {} : oldObject.?status.orValue({})'
    name: status
  - expression: '!(variables.status.?state.orValue(''Pending'') in [''Pending'', ''Running''])'
    name: finished
  - expression: |-
      variables.status.?progress.?attempts.orValue([])
        .filter(attempt, !has(attempt.endedAt) && attempt.?outcome.?state.orValue('') != 'Pending')
    name: attempts
  - expression: variables.spec.?requests.orValue([])
    name: requests
  - expression: variables.status.?requests.orValue([]).map(receipt, receipt.id)
    name: acknowledged
  - expression: |-
      (has(variables.status.array) ? variables.status.array.?pending.orValue(0) > 0
        : !variables.finished && size(variables.attempts) == 0)
      || (!variables.spec.?cancel.orValue(false)
        && variables.requests.exists(entry, entry.action == 'Requeue' && !(entry.id in variables.acknowledged)))
    name: waits
  - expression: |-
      variables.changedFields.filter(key, !(key in ['cancel', 'cancelledBy', 'requests', 'requeue', 'adminHold'])
        && !variables.waits
        && (variables.finished || !(key in [
          'hold', 'timeLimit', 'displayName', 'comment', 'mailType', 'mailUser', 'schedule', 'timeZone'])))
    name: changedTooLate
  - expression: |-
      [variables.spec.?timeLimit, variables.oldSpec.?timeLimit, oldObject.?status.?timeLimit]
        .map(limit, string(limit.orValue('UNLIMITED')))
        .map(text,
          text.contains('-') ? (text + ':0:0').findAll('[0-9]+') :
          text.contains(':') ? ('0:0:' + text).find('([0-9]+:){3}[0-9]+$').split(':') :
          ['d', 'h', 'm', 's'].map(unit, '0' + text.find('[0-9.]+' + unit).replace(unit, '')))
    name: limitParts
  - expression: |-
      variables.limitParts
        .map(p, double(p[0]) * 86400.0 + double(p[1]) * 3600.0 + double(p[2]) * 60.0 + double(p[3]))
        .map(seconds, seconds == 0.0 ? 9223372036854775807 : int(seconds + 0.9999))
    name: limits
  - expression: |-
      request.operation != 'CREATE'
      || !variables.spec.exists(key, key in ['environmentSecret', 'env', 'envFrom', 'template', 'components']) ? [] :
      ([variables.spec] + variables.spec.?components.orValue([])).map(part, (
        [string(part.?environmentSecret.orValue(''))]
        + part.?template.?spec.?imagePullSecrets.orValue([]).map(entry, string(entry.?name.orValue('')))
        + ([part] + part.?template.?spec.?containers.orValue([]) + part.?template.?spec.?initContainers.orValue([]))
          .map(container, (
            (!has(container.env) || container.env == null ? [] :
              container.env.map(entry, string(entry.?valueFrom.?secretKeyRef.?name.orValue(''))))
            + (!has(container.envFrom) || container.envFrom == null ? [] :
              container.envFrom.map(entry, string(entry.?secretRef.?name.orValue(''))))).join(' '))
        + part.?template.?spec.?volumes.orValue([]).map(volume, (
            volume.?projected.?sources.orValue([]).map(source, string(source.?secret.?name.orValue('')))
            + volume.filter(kind, type(volume[kind]) == map).map(kind, [
                volume[kind].?secretName, volume[kind].?secretRef.?name,
                volume[kind].?nodePublishSecretRef.?name, volume[kind].?volumeAttributes.?secretName
              ].map(name, string(name.orValue(''))).join(' '))).join(' '))
      ).join(' ')).join(' ').split(' ')
    name: secrets
  - expression: variables.secrets.filter(name, name.endsWith('-env') && name != object.metadata.name
      + '-env')
    name: foreignEnvironments
  - expression: variables.secrets.filter(name, name.matches('-[0-9a-f]{8}-0-script-[0-9a-f]{8}$'))
    name: scripts
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-leader
spec:
  failurePolicy: Ignore
  matchConditions:
  - expression: |-
      [object.metadata.?annotations[?'berth.dev/leader'].orValue('')].exists(signer,
        signer != '' && signer != params.metadata.?annotations[?'berth.dev/leader'].orValue(signer))
    name: signed-by-another
  matchConstraints:
    objectSelector:
      matchExpressions:
      - key: berth.dev/job-uid
        operator: Exists
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - pods
      - pods/binding
  paramKind:
    apiVersion: berth.dev/v1
    kind: Checkpoint
  validations:
  - expression: |-
      request.operation != 'CREATE'
      && (!oldObject.spec.?schedulingGates.orValue([]).exists(gate, gate.name in ['berth.dev/gang', 'berth.dev/queue'])
        || object.spec.?schedulingGates.orValue([]).exists(gate, gate.name in ['berth.dev/gang', 'berth.dev/queue']))
    message: this replica of Berth is not the leader
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-job-limits
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      object.spec.exists(key, key in ['notBefore', 'deadline', 'signal', 'retries', 'env', 'envFrom', 'template', 'components']
        || (key.startsWith('memoryPer') && !string(object.spec[key]).matches('^[0-9.]{1,6}[kKMG]i?$'))
        || (key == 'command' && (size(object.spec[key]) > 100 || size(object.spec[key].join()) > 10000)))
    name: may-break-a-rule
  matchConstraints:
    resourceRules:
    - apiGroups:
      - berth.dev
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - jobs
  validations:
  - expression: size(variables.lateTimes) == 0
    messageExpression: '''spec.'' + string(variables.lateTimes[0]) + '' must be before
      the year 10000, in UTC'''
    reason: Invalid
  - expression: size(variables.largeMemory) == 0
    messageExpression: '''spec.'' + string(variables.largeMemory[0]) + '' must be
      at most 1Pi'''
    reason: Invalid
  - expression: '!(''signal'' in variables.newFields) || int(''0'' + variables.spec.signal.find(''@[0-9]+'').replace(''@'',
      '''')) <= 65535'
    message: spec.signal can come at most 65535 seconds before the time limit
    reason: Invalid
  - expression: '!(''retries'' in variables.newFields) || variables.spec.retries.?backoff.orValue(''0s'').matches(''^[0-9]'')'
    message: spec.retries.backoff cannot be unlimited
    reason: Invalid
  - expression: |-
      !('template' in variables.newFields)
      || [variables.spec.template.?spec.?terminationGracePeriodSeconds.orValue(0)].all(grace, grace >= 0 && grace <= 2147483647)
    message: spec.template.spec.terminationGracePeriodSeconds must be from 0 to 2147483647
    reason: Invalid
  - expression: |-
      variables.newFields.filter(key, key in ['command', 'env', 'envFrom'])
        .map(key, size(bytes('%s'.format([variables.spec[key]])))).sum() <= 131072
    message: 'spec.command, env and envFrom must be at most 128 KiB together, as each
      pod gets a copy: put a long program in script, and data in a ConfigMap or on
      a volume'
    reason: Invalid
  - expression: '!(''template'' in variables.newFields) || size(bytes(''%s''.format([variables.spec.template])))
      <= 32768'
    message: 'spec.template must be at most 32 KiB, as each pod gets a copy: put data
      in a ConfigMap or on a volume'
    reason: Invalid
  - expression: |-
      !('components' in variables.newFields) || variables.spec.components.all(part,
        has(variables.spec.script) ? !has(part.command) : has(part.command) || has(variables.spec.command))
    message: 'spec.components: each needs a command, its own or the job''s, unless
      the job has a script; then none may have one'
    reason: Invalid
  - expression: |-
      !('partition' in variables.newFields) || !has(variables.spec.components) || !has(variables.spec.components[0].partition)
      || (!variables.spec.partition.contains(',') && variables.spec.components.exists(part, !has(part.partition)))
    message: 'spec.partition would have no effect: it needs a component that names
      no partition, and that must be the first if it lists several'
    reason: Invalid
  variables:
  - expression: object.?spec.orValue({})
    name: spec
  - expression: variables.spec.filter(key, oldObject == null || !(key in oldObject.spec)
      || oldObject.spec[key] != variables.spec[key])
    name: newFields
  - expression: |-
      variables.newFields.filter(key, key in ['notBefore', 'deadline'] && variables.spec[key].startsWith('9999')
        && timestamp('1999' + variables.spec[key].substring(4)) >= timestamp('2000-01-01T00:00:00Z'))
    name: lateTimes
  - expression: |-
      variables.newFields.filter(key, key in ['memoryPerNode', 'memoryPerCpu', 'memoryPerGpu']
        && quantity(string(variables.spec[key])).isGreaterThan(quantity('1Pi')))
    name: largeMemory
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-output-requests
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - berth.dev
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - outputrequests
  validations:
  - expression: (oldObject != null && object.spec == oldObject.spec) || authorizer.group('').resource('pods').subresource('log').namespace(request.namespace).check('get').allowed()
    message: only those who may read the logs of this namespace's pods may read its
      jobs' output
    reason: Forbidden
  - expression: '!has(object.metadata.finalizers) || (oldObject != null && object.metadata.?finalizers
      == oldObject.metadata.?finalizers)'
    message: an OutputRequest may have no finalizer, as the operator must be able
      to delete it
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-pod-access
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: params.metadata.name == request.name
    name: is-the-pod
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CONNECT
      resources:
      - pods/exec
      - pods/attach
      - pods/portforward
  paramKind:
    apiVersion: v1
    kind: Pod
  validations:
  - expression: |-
      variables.owner == request.userInfo.username
      || authorizer.group('berth.dev').resource('jobs').namespace(request.namespace).check('administer').allowed()
    messageExpression: '''the pod runs a job of '' + string(variables.owner) + '':
      only that user or an administrator may enter it'''
    reason: Forbidden
  variables:
  - expression: params.metadata.?annotations[?'berth.dev/user'].orValue(request.userInfo.username)
    name: owner
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-script-secrets
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: object.metadata.?name.orValue('').matches('-[0-9a-f]{8}-0-script-[0-9a-f]{8}$')
    name: is-named-as-a-script
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - secrets
  validations:
  - expression: authorizer.group('berth.dev').resource('jobs').namespace(request.namespace).check('administer').allowed()
    message: this name is kept for the Secret in which Berth's operator stores the
      script of a job
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-account-users
spec:
  failurePolicy: Ignore
  matchConditions:
  - expression: |-
      (!has(object.spec.user) || has(object.spec.template) || has(object.spec.components))
      && (has(params.spec.users) || params.spec.?limits.?perUser.hasValue())
      && !authorizer.requestResource.check('administer').allowed()
    name: may-break-a-rule
  matchConstraints:
    resourceRules:
    - apiGroups:
      - berth.dev
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - jobs
  paramKind:
    apiVersion: berth.dev/v1
    kind: Account
  validations:
  - expression: has(object.spec.user) || !variables.needsUser
    messageExpression: |-
      'set spec.user to your name, ' + request.userInfo.username + ': the Account ' + string(params.metadata.name)
      + ' has rules for each user'
    reason: Forbidden
  - expression: size(variables.borrowedNames) == 0
    messageExpression: |-
      'the job may not run as ' + variables.borrowedNames[0] + ', who is another user of the Account '
      + string(params.metadata.name)
    reason: Forbidden
  variables:
  - expression: params.spec.?users.orValue([])
    name: users
  - expression: params.spec.?namespaces.orValue([])
    name: namespaces
  - expression: variables.users.exists(user, has(user.uid) || has(user.gid) || has(user.groups))
    name: givesIds
  - expression: params.spec.?limits.?perUser.hasValue()
    name: limitsEachUser
  - expression: |-
      request.namespace in variables.namespaces || variables.users.exists(user, user.name == request.userInfo.username)
        ? variables.givesIds || variables.limitsEachUser || variables.users.exists(user, has(user.limits))
        : size(variables.namespaces) == 0 && (variables.givesIds || (variables.limitsEachUser && size(variables.users) == 0))
    name: needsUser
  - expression: |-
      ([object.spec.?template.?spec.?serviceAccountName, object.spec.?template.?spec.?serviceAccount]
        + object.spec.?components.orValue([]).map(part, part.?template.?spec.?serviceAccountName)
        + object.spec.?components.orValue([]).map(part, part.?template.?spec.?serviceAccount))
        .map(name, 'system:serviceaccount:' + request.namespace + ':' + string(name.orValue('')))
        .filter(name, name != request.userInfo.username && variables.users.exists(user, user.name == name))
    name: borrowedNames
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-qos-users
spec:
  failurePolicy: Ignore
  matchConditions:
  - expression: '!has(object.spec.user) && params.spec.?limits.?perUser.hasValue()'
    name: needs-a-user
  matchConstraints:
    resourceRules:
    - apiGroups:
      - berth.dev
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - jobs
  paramKind:
    apiVersion: berth.dev/v1
    kind: QOS
  validations:
  - expression: authorizer.requestResource.check('administer').allowed()
    messageExpression: |-
      'set spec.user to your name, ' + request.userInfo.username + ': the QOS ' + string(params.metadata.name)
      + ' has limits for each user'
    reason: Forbidden
---
# A namespace with the label berth.dev/managed=true has no way round the queue. Unlike the policies on Jobs, these go with the
# release, so that pods are not held up for an operator that is gone.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: berth-managed-namespaces
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector:
      matchLabels: {berth.dev/managed: "true"}
      # The operator's own pods cannot wait for it.
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: ["berth-system"]}
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE, UPDATE]
  variables:
    # Berth signs its requests. The right alone would also let through administrators, and controllers that run as one.
    - name: berth
      expression: |-
        object.metadata.?annotations[?'berth.dev/leader'].hasValue()
        && authorizer.group('berth.dev').resource('checkpoints').check('update').allowed()
    - name: held
      expression: |-
        object.spec.?schedulerName.orValue('') in ["berth"]
        || object.spec.?schedulingGates.orValue([]).exists(gate, gate.name == 'berth.dev/queue')
  validations:
    - expression: request.operation != 'CREATE' || object.spec.?nodeName.orValue('') == '' || variables.berth
      message: "Berth queues every pod of this namespace, so it may not set nodeName: use a nodeSelector, with `schedulerName: berth`"
      reason: Forbidden
    - expression: request.operation != 'CREATE' || variables.held || variables.berth
      message: "Berth queues every pod of this namespace: add the line `schedulerName: berth` to the pod's spec"
      reason: Forbidden
    - expression: |-
        request.operation != 'UPDATE' || variables.held
        || !oldObject.spec.?schedulingGates.orValue([]).exists(gate, gate.name == 'berth.dev/queue') || variables.berth
      message: only Berth may lift the gate berth.dev/queue in this namespace
      reason: Forbidden
    - expression: |-
        request.operation != 'UPDATE'
        || object.metadata.?annotations[?'berth.dev/allocation'] == oldObject.metadata.?annotations[?'berth.dev/allocation']
        || variables.berth
      message: only Berth may change the annotation berth.dev/allocation in this namespace
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-jobs
spec:
  policyName: berth-jobs
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-leader
spec:
  paramRef:
    name: berth
    parameterNotFoundAction: Allow
  policyName: berth-leader
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-job-limits
spec:
  policyName: berth-job-limits
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-output-requests
spec:
  policyName: berth-output-requests
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-pod-access
spec:
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchExpressions:
      - key: berth.dev/job-uid
        operator: Exists
  policyName: berth-pod-access
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-script-secrets
spec:
  policyName: berth-script-secrets
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-account-users
spec:
  paramRef:
    parameterNotFoundAction: Allow
    selector: {}
  policyName: berth-account-users
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/instance: berth
    app.kubernetes.io/name: berth
    app.kubernetes.io/version: 0.1.0
  name: berth-qos-users
spec:
  paramRef:
    parameterNotFoundAction: Allow
    selector: {}
  policyName: berth-qos-users
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-managed-namespaces
  labels:
    app.kubernetes.io/name: berth
    app.kubernetes.io/instance: "berth"
    app.kubernetes.io/version: "0.1.0"
spec:
  policyName: berth-managed-namespaces
  validationActions: [Deny]
