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
