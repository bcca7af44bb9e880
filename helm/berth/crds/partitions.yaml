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
