{{- with $copy := include "berth.historyCopy" . }}
{{- $claim := splitList "/" $copy | first -}}
apiVersion: batch/v1
kind: Job
metadata:
  name: berth-history-copy
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "berth.labels" $ | nindent 4 }}
  annotations:
    berth.dev/history-copy: {{ $copy | quote }}
    # As a hook, it takes the place of an earlier try, and Helm reports its outcome.
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        app.kubernetes.io/name: berth-history-copy
        {{- with $.Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- with $.Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      restartPolicy: Never
      serviceAccountName: {{ $.Values.serviceAccount.name | quote }}
      enableServiceLinks: false
      {{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      {{- /* A rule that keeps the replicas apart could keep this pod from the volume's node. */}}
      {{- with pick ($.Values.affinity | default dict) "nodeAffinity" }}
      {{- dict "affinity" . | toYaml | nindent 6 }}
      {{- end }}
      securityContext:
        {{- include "berth.podSecurityContext" (list $ $claim) | nindent 8 }}
      containers:
        - name: copy
          image: {{ include "berth.image" $ | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          command:
            - java
            - -XX:MaxRAMPercentage=70
            - -cp
            - /opt/berth/app/*:/opt/berth/lib/boot/*:/opt/berth/lib/main/*
            - dev.berth.operator.recording.HistoryCopyJob
          terminationMessagePolicy: FallbackToLogsOnError
          env:
            {{- include "berth.postgresqlVariables" $ | trim | nindent 12 }}
            {{- with $.Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          {{- range $field := list "resources" "securityContext" }}
          {{- with get $.Values $field }}
          {{- dict $field . | toYaml | nindent 10 }}
          {{- end }}
          {{- end }}
          volumeMounts:
            {{- include "berth.volumeMounts" $ | nindent 12 }}
      volumes:
        {{- include "berth.volumes" (list $ $claim) | nindent 8 }}
{{- end }}
