image:
  # Where you pushed the operator's image; docs/administrators/install.md says how.
  repository: berth
  # By default, the chart's appVersion.
  tag: ""
  # Such as sha256:3b0c…. It pins the operator and the agent, whatever the tag points to.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

agent: {}
  # The pods of a script copy their agent from the operator's image. If jobs cannot pull that, name a copy that they can.
  # image: registry.example.com/public/berth:0.1.0

# A partition over all nodes, which takes the jobs that name none. It gives way to a default or a namesake in partitions.
defaultPartition:
  enabled: true
  name: batch
  # Any fields of a Partition; see kubectl explain partition.spec.
  spec:
    defaultImage: debian:12
    defaultMemoryPerCpu: 1Gi

# Policy, as each object's name and spec. berth import writes these from Slurm's configuration.
partitions: {}
  # gpu: {nodeSelector: {matchLabels: {pool: gpu}}, maxTime: 2-00:00:00, defaultMemoryPerCpu: 4Gi}
qoses: {}
  # express: {priority: 100, maxTime: 15m}
accounts: {}
  # physics: {shares: 10, namespaces: [physics]}

jobs: {}
  # When finished Jobs that do not say are deleted. Argo CD and Flux would run theirs again;
  # see docs/administrators/gitops.md.
  # ttlAfterFinished: 168h

# The pods of other controllers; see docs/administrators/workloads.md.
workloads:
  # The kinds that Berth may change: owners, to suspend or end them, and claims, to tell them their pod's node.
  kinds: [Job, PersistentVolumeClaim]
  # Scheduler names that Berth answers to beside berth. No other scheduler may use them.
  # schedulerAliases: [scheduler-plugins-scheduler]
  # How long a gang keeps room for a pod that is lost, or still to come.
  # holdTime: 10m

# The cluster's DNS domain, in which the pods of a job find each other.
clusterDomain: cluster.local

# What is left out of the next three sections has the operator's default, which docs/administrators/install.md lists.
# Durations are spelt as in a Job: 90s, 1h30m or "2-00:00:00".

gpu: {}
  # The extended resources that are GPUs.
  # resources: [nvidia.com/gpu, amd.com/gpu]
  # The DeviceClasses whose devices are GPUs.
  # deviceClasses: [gpu.nvidia.com, mig.nvidia.com, gpu.amd.com]
  # The node labels that name a GPU's model.
  # typeLabels: [nvidia.com/gpu.product]

pods: {}
  # How long a placed job may take to pull its image and mount its volumes.
  # startDeadline: 20m
  # How often a job runs again after the cluster interrupted it.
  # maxRequeues: 3
  # How long finished pods are kept for their logs, and how many at most.
  # retention: 24h
  # maxRetained: 5000
  # A PriorityClass of your own for the jobs' pods, in place of the chart's. It should never preempt.
  # priorityClass: batch

scheduling: {}
  # responsive lets short and overdue jobs go ahead within their owner's share; classic goes by priority alone.
  # order: classic
  # The time in which past usage loses half of its weight.
  # halfLife: 336h
  # The wait after which a job's priority stops growing.
  # maxAge: 72h
  # How many jobs at the top of the queue hold a reservation.
  # reservationDepth: 10
  # weights: {age: 1000, fairShare: 10000, qos: 100000, partition: 1000, size: 0, cpu: 0, memory: 0, gpu: 0}
  # favorSmall: true

# The record of finished jobs; see docs/administrators/history.md.
history:
  # How long records are kept, or UNLIMITED.
  retention: 8760h
  # The volume for SQLite. Without one, history is lost whenever the operator's pod is replaced.
  volume:
    # With auto, there is one unless the cluster has no StorageClass to give it.
    enabled: auto
    size: 10Gi
    # By default, the cluster's.
    storageClass: ""
    # A claim of your own, in place of the chart's.
    existingClaim: ""
  # PostgreSQL takes the place of SQLite if it has a URL, such as postgresql://db.example.com:5432/berth?sslmode=require.
  postgresql:
    url: ""
    # A Secret in the release's namespace, with the keys username and password.
    secret: ""
    # Whether to copy what SQLite's volume holds. With auto, the upgrade that leaves SQLite does, if Helm can see the cluster.
    copyVolume: auto

# The copy of each pod's log in the history's database, which berth logs reads once the pod is gone.
output: {}
  # How long it is kept after the pod's end. With 0s, none is.
  # retention: 336h
  # How much of the end of each log is kept, up to 16Mi.
  # maxPerPod: 8Mi
  # How much of the database all copies may take, compressed.
  # maxTotal: 5Gi

# The web page; see docs/administrators/exposing.md. `berth dashboard` needs none of this.
dashboard:
  # Serve the page and the API through the Service berth-dashboard, to callers with a Kubernetes token.
  expose: false
  # With a host, there is an Ingress too, always with TLS.
  ingress:
    host: ""
    className: ""
    tlsSecret: ""
    annotations: {}

# See docs/administrators/monitoring.md.
monitoring:
  # These two need the Prometheus Operator's CRDs.
  serviceMonitor: false
  alerts: false
  # Joins DCGM exporter's metrics to jobs, to show GPUs that are held and idle. Metrics then name those jobs' pods.
  gpuUse: false
  # A ConfigMap that Grafana's sidecar picks up.
  grafanaDashboard: false
  # For all three, such as the release label that your Prometheus selects.
  labels: {}
  # How many accounts get a label of their own in metrics.
  maxAccounts: 100
  # Or json.
  logFormat: text
  # Where jobs' notifications go: a Secret in the release's namespace, with the key url and perhaps token.
  webhookSecret: ""
  # The SMTP server for sbatch --mail-type. Without a host, no mail is sent.
  mail:
    host: ""
    port: 587
    # Or implicit, as on port 465, or none.
    tls: starttls
    from: ""
    # Completes a recipient who is given by name alone.
    domain: ""
    # A Secret in the release's namespace, with any of the keys username, password and ca.crt.
    secret: ""

# The operator's own pod. One replica leads, and any others stand by; they need PostgreSQL.
replicas: 1
resources:
  requests:
    cpu: 100m
    memory: 512Mi
  limits:
    memory: 1Gi
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
# By default, several replicas prefer different nodes.
topologySpreadConstraints: []
podAnnotations: {}
podLabels: {}
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

serviceAccount:
  # Without this, bring one of that name. The chart still gives it its roles.
  create: true
  name: berth
  annotations: {}

# The next five are merged with what you give. A null takes a field out.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
# Readiness also waits for the first list of a large cluster, which liveness must not.
startupProbe:
  httpGet: {path: /q/health/live, port: metrics}
  periodSeconds: 1
  timeoutSeconds: 5
  failureThreshold: 180
livenessProbe:
  httpGet: {path: /q/health/live, port: metrics}
  timeoutSeconds: 5
  failureThreshold: 6
readinessProbe:
  httpGet: {path: /q/health/ready, port: metrics}
  periodSeconds: 3
  timeoutSeconds: 5

# Closes all ports of the operator's pod but these two. The commands come by port-forward, which no policy stops.
networkPolicy:
  enabled: false
  # Who may reach each, as the peers of a NetworkPolicy. By default, anyone.
  metricsFrom: []
  dashboardFrom: []

# Leave this as it is. By it, an upgrade with --reuse-values knows which defaults the installed chart lacked.
valuesVersion: 2
