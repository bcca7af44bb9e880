{{- /* The claim stays in the release, as it is, while it is copied. Helm 3 could otherwise not roll the move back. */}}
{{- $copied := hasPrefix "berth-history/" (include "berth.historyCopy" .) }}
{{- $live := ternary (lookup "v1" "PersistentVolumeClaim" .Release.Namespace "berth-history") dict $copied }}
{{- if and (or $copied (include "berth.historyClaim" .)) (not .Values.history.volume.existingClaim) -}}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: berth-history
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "berth.labels" . | nindent 4 }}
  annotations:
    {{- include "berth.keep" . | nindent 4 }}
spec:
  accessModes: [ReadWriteOnce]
  {{- with dig "spec" "storageClassName" .Values.history.volume.storageClass $live }}
  storageClassName: {{ . | quote }}
  {{- end }}
  resources:
    requests:
      storage: {{ dig "spec" "resources" "requests" "storage" .Values.history.volume.size $live | quote }}
{{- end }}
