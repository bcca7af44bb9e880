# The largest values of a Job. In the schema they would freeze stored Jobs that pass them. SpecSizeLimits.java has the same.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: berth-job-limits
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [berth.dev]
        apiVersions: [v1]
        resources: [jobs]
        operations: [CREATE, UPDATE]

  # The server works out every rule and every message for each request, and most Jobs have nothing that they look at.
  matchConditions:
    - name: may-break-a-rule
      expression: |-
        object.spec.exists(key, key in ['notBefore', 'deadline', 'signal', 'retries', 'env', 'envFrom', 'template', 'components']
          || (key.startsWith('memoryPer') && !string(object.spec[key]).matches('^[0-9.]{1,6}[kKMG]i?$'))
          || (key == 'command' && (size(object.spec[key]) > 100 || size(object.spec[key].join()) > 10000)))

  variables:
    - name: spec
      expression: object.?spec.orValue({})
    - name: newFields
      expression: |-
        variables.spec.filter(key, oldObject == null || !(key in oldObject.spec) || oldObject.spec[key] != variables.spec[key])
    # CEL cannot hold a time after the year 9999 either, so it looks at the same day of 1999.
    - name: lateTimes
      expression: |-
        variables.newFields.filter(key, key in ['notBefore', 'deadline'] && variables.spec[key].startsWith('9999')
          && timestamp('1999' + variables.spec[key].substring(4)) >= timestamp('2000-01-01T00:00:00Z'))
    - name: largeMemory
      expression: |-
        variables.newFields.filter(key, key in ['memoryPerNode', 'memoryPerCpu', 'memoryPerGpu']
          && quantity(string(variables.spec[key])).isGreaterThan(quantity('1Pi')))

  validations:
    - expression: size(variables.lateTimes) == 0
      messageExpression: "'spec.' + string(variables.lateTimes[0]) + ' must be before the year 10000, in UTC'"
      reason: Invalid

    - expression: size(variables.largeMemory) == 0
      messageExpression: "'spec.' + string(variables.largeMemory[0]) + ' must be at most 1Pi'"
      reason: Invalid

    - expression: |-
        !('signal' in variables.newFields) || int('0' + variables.spec.signal.find('@[0-9]+').replace('@', '')) <= 65535
      message: spec.signal can come at most 65535 seconds before the time limit
      reason: Invalid

    - expression: |-
        !('retries' in variables.newFields) || variables.spec.retries.?backoff.orValue('0s').matches('^[0-9]')
      message: spec.retries.backoff cannot be unlimited
      reason: Invalid

    - expression: |-
        !('template' in variables.newFields)
        || [variables.spec.template.?spec.?terminationGracePeriodSeconds.orValue(0)].all(grace, grace >= 0 && grace <= 2147483647)
      message: spec.template.spec.terminationGracePeriodSeconds must be from 0 to 2147483647
      reason: Invalid

    # CEL cannot write JSON, but format writes nearly the same.
    - expression: |-
        variables.newFields.filter(key, key in ['command', 'env', 'envFrom'])
          .map(key, size(bytes('%s'.format([variables.spec[key]])))).sum() <= 131072
      message: >-
        spec.command, env and envFrom must be at most 128 KiB together, as each pod gets a copy:
        put a long program in script, and data in a ConfigMap or on a volume
      reason: Invalid

    - expression: |-
        !('template' in variables.newFields) || size(bytes('%s'.format([variables.spec.template]))) <= 32768
      message: "spec.template must be at most 32 KiB, as each pod gets a copy: put data in a ConfigMap or on a volume"
      reason: Invalid

    - expression: |-
        !('components' in variables.newFields) || variables.spec.components.all(part,
          has(variables.spec.script) ? !has(part.command) : has(part.command) || has(variables.spec.command))
      message: "spec.components: each needs a command, its own or the job's, unless the job has a script; then none may have one"
      reason: Invalid

    # The first component chooses among several partitions, and the others follow it.
    - expression: |-
        !('partition' in variables.newFields) || !has(variables.spec.components) || !has(variables.spec.components[0].partition)
        || (!variables.spec.partition.contains(',') && variables.spec.components.exists(part, !has(part.partition)))
      message: >-
        spec.partition would have no effect: it needs a component that names no partition,
        and that must be the first if it lists several
      reason: Invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-job-limits
spec:
  policyName: berth-job-limits
  validationActions: [Deny]
