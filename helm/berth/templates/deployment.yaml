{{- $claim := include "berth.historyClaim" . }}
{{- $postgresql := .Values.history.postgresql }}
{{- $settings := pick .Values "agent" "clusterDomain" "gpu" "jobs" "output" "pods" "scheduling" | deepCopy }}
{{- $_ := set $settings "workloads" (omit (.Values.workloads | default dict) "kinds") }}
{{- $image := include "berth.image" . }}
{{- $settings = merge $settings (dict "pods" (dict "priorityClass" "berth-job") "agent" (dict "image" $image)) -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: berth
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "berth.labels" . | nindent 4 }}
spec:
  {{- if and (gt (int .Values.replicas) 1) (not $postgresql.url) }}
  {{- fail "several replicas need history.postgresql.url, as they cannot share SQLite" }}
  {{- end }}
  replicas: {{ .Values.replicas }}
  strategy:
    {{- if $postgresql.url }}
    type: RollingUpdate
    # These are the defaults. Server-side apply removes only what it has set, and a return to SQLite must remove them.
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
    {{- else }}
    # Only one pod can have SQLite's volume.
    type: Recreate
    {{- end }}
  selector:
    matchLabels:
      {{- include "berth.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "berth.selector" . | nindent 8 }}
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ .Values.serviceAccount.name | quote }}
      enableServiceLinks: false
      {{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      {{- if and (gt (int .Values.replicas) 1) (not .Values.topologySpreadConstraints) }}
      # A demand would leave a replica without a node on a small cluster, or while one is drained.
      # Zones are left out, because the scheduler spreads nothing over nodes that lack the label of any one constraint.
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "berth.selector" . | nindent 14 }}
      {{- end }}
      securityContext:
        {{- include "berth.podSecurityContext" (list . $claim) | nindent 8 }}
      containers:
        - name: operator
          image: {{ $image | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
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
            {{- if gt (int .Values.replicas) 1 }}
            - name: BERTH_REPLICATED
              value: "true"
            {{- end }}
            {{- include "berth.variables" (dict "prefix" "BERTH" "values" $settings) | trim | nindent 12 }}
            - name: BERTH_HISTORY_RETENTION
              value: {{ .Values.history.retention | quote }}
            {{- with include "berth.postgresqlVariables" . }}
            {{- trim . | nindent 12 }}
            {{- end }}
            {{- include "berth.monitoringVariables" . | trim | nindent 12 }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - name: metrics
              containerPort: 9000
            {{- if .Values.dashboard.expose }}
            - name: dashboard
              containerPort: 8081
            {{- end }}
          {{- range $field := list "startupProbe" "livenessProbe" "readinessProbe" "resources" "securityContext" }}
          {{- with get $.Values $field }}
          {{- dict $field . | toYaml | nindent 10 }}
          {{- end }}
          {{- end }}
          volumeMounts:
            {{- include "berth.volumeMounts" . | nindent 12 }}
      volumes:
        {{- include "berth.volumes" (list . $claim) | nindent 8 }}
