{{- /*
helm upgrade --reuse-values gives a chart the defaults of the installed one in place of its own, and a template cannot read
values.yaml. So the defaults that each valuesVersion added are repeated here. Helm renders deeper folders first.
*/}}

{{- define "berth.addedInValuesVersion2" }}
image: {digest: ""}
workloads: {kinds: [Job, PersistentVolumeClaim]}
history: {postgresql: {copyVolume: auto}}
monitoring:
  mail: {host: "", port: 587, tls: starttls, from: "", domain: "", secret: ""}
serviceAccount: {create: true, name: berth}
podSecurityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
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
networkPolicy: {enabled: false}
{{- end }}

{{- /* Given values and defaults. Sprig's merge would replace a false or an empty list that was set. */}}
{{- define "berth.fillIn" }}
{{- $values := first . }}
{{- range $key, $default := last . }}
{{- if not (hasKey $values $key) }}
{{- $_ := set $values $key $default }}
{{- else if and (kindIs "map" $default) (kindIs "map" (get $values $key)) }}
{{- include "berth.fillIn" (list (get $values $key) $default) }}
{{- end }}
{{- end }}
{{- end }}

{{- if lt (int .Values.valuesVersion) 2 }}
{{- include "berth.fillIn" (list .Values.AsMap (include "berth.addedInValuesVersion2" . | fromYaml)) }}
{{- end }}
