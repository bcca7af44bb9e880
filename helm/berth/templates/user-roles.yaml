# Bind it in a namespace. Whoever may create pods there through edit or admin gains nothing by it, so they get it too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-submitter
  labels:
    {{- include "berth.labels" . | nindent 4 }}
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
    {{- include "berth.labels" . | nindent 4 }}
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
    {{- include "berth.labels" . | nindent 4 }}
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
    {{- include "berth.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [berth.dev]
    resources: [outputrequests]
    verbs: [create]
---
# The way to the read-only API. In a ClusterRole, it would open every pod's ports.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: berth-viewer
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "berth.labels" . | nindent 4 }}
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
kind: ClusterRole
metadata:
  name: berth-administrator
  labels:
    {{- include "berth.labels" . | nindent 4 }}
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
