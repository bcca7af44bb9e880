{{/* What the operator's pod and that of the Job berth-history-copy have in common. */}}

{{- define "berth.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}{{ with .Values.image.digest }}@{{ . }}{{ end }}
{{- end }}

{{/* Given the root and the name of SQLite's claim, which may be empty. */}}
{{- define "berth.podSecurityContext" -}}
{{- merge (deepCopy ((first .).Values.podSecurityContext | default dict)) (ternary (dict) (dict "fsGroup" 65532) (empty (last .))) | toYaml }}
{{- end }}

{{- define "berth.volumeMounts" -}}
- {name: tmp, mountPath: /tmp}
- {name: data, mountPath: /var/lib/berth}
{{- if and .Values.history.postgresql.url .Values.history.postgresql.secret }}
- {name: history-credentials, mountPath: /etc/berth/history, readOnly: true}
{{- end }}
{{- with .Values.extraVolumeMounts }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* Given the root and the name of SQLite's claim, which may be empty. */}}
{{- define "berth.volumes" -}}
{{- $values := (first .).Values }}
{{- $postgresql := $values.history.postgresql -}}
- {name: tmp, emptyDir: {}}
{{- with last . }}
- {name: data, persistentVolumeClaim: {claimName: {{ . | quote }}}}
{{- else }}
- {name: data, emptyDir: {}}
{{- end }}
{{- if and $postgresql.url $postgresql.secret }}
# Scheduling does not wait for the Secret either.
- {name: history-credentials, secret: {secretName: {{ $postgresql.secret | quote }}, optional: true}}
{{- end }}
{{- with $values.extraVolumes }}
{{ toYaml . }}
{{- end }}
{{- end }}
