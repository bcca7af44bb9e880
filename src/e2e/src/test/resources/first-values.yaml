# The defaults of the first release's chart.
image:
  repository: berth
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []
agent: {}
defaultPartition:
  enabled: true
  name: batch
  spec:
    defaultImage: debian:12
    defaultMemoryPerCpu: 1Gi
partitions: {}
qoses: {}
accounts: {}
jobs: {}
clusterDomain: cluster.local
gpu: {}
pods: {}
scheduling: {}
history:
  retention: 8760h
  volume:
    enabled: auto
    size: 10Gi
    storageClass: ""
    existingClaim: ""
  postgresql:
    url: ""
    secret: ""
dashboard:
  expose: false
  ingress:
    host: ""
    className: ""
    tlsSecret: ""
    annotations: {}
monitoring:
  serviceMonitor: false
  alerts: false
  grafanaDashboard: false
  labels: {}
  maxAccounts: 100
  logFormat: text
  webhookSecret: ""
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
podAnnotations: {}
extraEnv: []
