{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: berth
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "berth.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "berth.selector" . | nindent 6 }}
  # The chart cannot know the addresses of the API server, the database or a webhook. So it allows all that goes out,
  # also where the namespace denies by default.
  policyTypes: [Ingress, Egress]
  egress: [{}]
  ingress:
    - ports: [{port: metrics}]
      {{- with .Values.networkPolicy.metricsFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- if .Values.dashboard.expose }}
    - ports: [{port: dashboard}]
      {{- with .Values.networkPolicy.dashboardFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
{{- if include "berth.historyCopy" . }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: berth-history-copy
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "berth.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: berth-history-copy
  policyTypes: [Ingress, Egress]
  egress: [{}]
{{- end }}
{{- end }}
