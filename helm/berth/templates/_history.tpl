{{/* The name of the claim that holds SQLite's file, or nothing. */}}
{{- define "berth.historyClaim" -}}
{{- $volume := .Values.history.volume }}
{{- $enabled := toString $volume.enabled }}
{{- if or .Values.history.postgresql.url (eq $enabled "false") }}
{{- else if $volume.existingClaim }}
{{- $volume.existingClaim }}
{{- else if or (eq $enabled "true") $volume.storageClass (include "berth.claimWouldBind" .) -}}
berth-history
{{- end }}
{{- end }}

{{/* Not empty if the claim exists or there is a default StorageClass, or if Helm only renders and cannot tell. */}}
{{- define "berth.claimWouldBind" -}}
{{- if not (lookup "v1" "Namespace" "" "kube-system") }}unknown{{ end }}
{{- if lookup "v1" "PersistentVolumeClaim" .Release.Namespace "berth-history" }}exists{{ end }}
{{- range (lookup "storage.k8s.io/v1" "StorageClass" "" "").items }}
{{- if eq (dig "annotations" "storageclass.kubernetes.io/is-default-class" "" .metadata) "true" }}default{{ end }}
{{- end }}
{{- end }}

{{/*
If history is to be copied from SQLite to PostgreSQL, the name of the claim, a slash and what tells this copy from others.
The operator's variable BERTH_HISTORY_COPY holds that until an upgrade finds the copy whole, so each upgrade takes it up again.
*/}}
{{- define "berth.historyCopy" -}}
{{- $namespace := .Release.Namespace }}
{{- $wanted := toString .Values.history.postgresql.copyVolume }}
{{- if not .Values.history.postgresql.url }}
{{- if eq $wanted "true" }}{{ fail "history.postgresql.copyVolume=true needs history.postgresql.url" }}{{ end }}
{{- else if ne $wanted "false" }}

{{- $deployment := lookup "apps/v1" "Deployment" $namespace "berth" }}
{{- $pod := dig "spec" "template" "spec" dict $deployment }}
{{- $variables := dict }}
{{- range $pod.containers }}{{ range .env }}{{ $_ := set $variables .name .value }}{{ end }}{{ end }}
{{- $mounted := "" }}
{{- range $pod.volumes }}{{ if eq .name "data" }}{{ $mounted = dig "persistentVolumeClaim" "claimName" "" . }}{{ end }}{{ end }}
{{- $begun := get $variables "BERTH_HISTORY_COPY" }}
{{- $name := $mounted | default (splitList "/" $begun | first) | default .Values.history.volume.existingClaim | default "berth-history" }}
{{- $claim := lookup "v1" "PersistentVolumeClaim" $namespace $name }}
{{- $exists := and (eq (dig "status" "phase" "" $claim) "Bound") (not (dig "metadata" "deletionTimestamp" "" $claim)) }}
{{- $onSqlite := and $deployment (not (hasKey $variables "BERTH_HISTORY_URL")) }}

{{- if eq $wanted "true" }}
{{- if and (not $exists) (lookup "v1" "Namespace" "" "kube-system") }}
{{- fail (printf "history.postgresql.copyVolume is true, but there is no bound claim %s to copy from" $name) }}
{{- end }}
{{- $name }}/requested
{{- else if and $onSqlite (not $mounted) }}
{{- fail "history has no volume, so it cannot be copied to PostgreSQL; to go on without the records and output of jobs that are deleted, set history.postgresql.copyVolume=false" }}
{{- else if not $exists }}
{{- if and $mounted (dig "metadata" "deletionTimestamp" "" $claim) }}
{{- fail (printf "the claim %s is being deleted, so it cannot be copied to PostgreSQL; to go on without its history, set history.postgresql.copyVolume=false" $name) }}
{{- end }}
{{- else if $begun }}
{{- $job := lookup "batch/v1" "Job" $namespace "berth-history-copy" }}
{{- if not (and (dig "status" "succeeded" 0 $job) (eq $begun (dig "metadata" "annotations" "berth.dev/history-copy" "" $job))) }}
{{- $begun }}
{{- end }}
{{- else if or $onSqlite (not $deployment) }}
{{- $name }}/{{ ($deployment | default $claim).metadata.uid }}-{{ .Release.Revision }}
{{- end }}

{{- end }}
{{- end }}

{{- define "berth.postgresqlVariables" -}}
{{- $postgresql := .Values.history.postgresql }}
{{- with $postgresql.url }}
- name: BERTH_HISTORY_URL
  value: {{ . | quote }}
{{- if $postgresql.secret }}
- name: BERTH_HISTORY_CREDENTIALS
  value: /etc/berth/history
{{- end }}
{{- end }}
{{- with include "berth.historyCopy" . }}
- name: BERTH_HISTORY_COPY
  value: {{ . | quote }}
{{- end }}
{{- end }}
