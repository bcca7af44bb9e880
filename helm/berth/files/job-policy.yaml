# Who may do what to a Job, and when; see docs/administrators/access.md. The chart and an operator that is run by hand both apply these files.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: berth-jobs
spec:
  failurePolicy: Fail
  matchConstraints:
    # Without jobs/status, so the operator's writes never come here.
    resourceRules:
      - apiGroups: [berth.dev]
        apiVersions: [v1]
        resources: [jobs]
        operations: [CREATE, UPDATE, DELETE]

  # The server works out every rule and every message for each request. A new Job without these can break none of them.
  matchConditions:
    - name: may-break-a-rule
      expression: |-
        request.operation != 'CREATE' || object.metadata.?annotations[?'berth.dev/own-identity'].hasValue()
        || object.spec.exists(key,
          key in ['cancelledBy', 'requests', 'nice', 'adminHold', 'env', 'envFrom', 'template', 'components']
          || (key == 'environmentSecret' && object.spec[key] != object.metadata.name + '-env')
          || (key == 'user' && object.spec[key] != request.userInfo.username
            && !authorizer.requestResource.check('administer').allowed())
          || (key == 'workload' && !authorizer.group('berth.dev').resource('checkpoints').check('update').allowed()))

  # A variable is worked out only when it is used, so each rule asks the authorizer last.
  variables:
    - name: administrator
      expression: authorizer.requestResource.check('administer').allowed()
    - name: spec
      expression: "object == null ? {} : object.?spec.orValue({})"
    - name: oldSpec
      expression: "oldObject == null ? {} : oldObject.?spec.orValue({})"
    - name: owner
      expression: variables.oldSpec.?user.orValue(request.userInfo.username)
    - name: annotations
      expression: "object == null ? {} : object.metadata.?annotations.orValue({})"
    - name: oldAnnotations
      expression: "oldObject == null ? {} : oldObject.metadata.?annotations.orValue({})"

    - name: changedFields
      expression: |-
        request.operation != 'UPDATE' ? [] :
          variables.spec.filter(key, !(key in variables.oldSpec) || variables.spec[key] != variables.oldSpec[key])
          + variables.oldSpec.filter(key, !(key in variables.spec))
    - name: endsSchedule
      expression: "!has(variables.spec.schedule)"
    - name: changedFixedFields
      expression: |-
        variables.changedFields.filter(key, !variables.endsSchedule || !(key in ['schedule', 'timeZone'])).filter(key, !(key in [
          'cancel', 'cancelledBy', 'array',
          'hold', 'adminHold', 'requests', 'requeue', 'nice', 'displayName', 'comment', 'mailType', 'mailUser',
          'partition', 'qos', 'account', 'reservation', 'dependency', 'timeLimit', 'minTime', 'notBefore', 'deadline',
          'nodes', 'tasks', 'tasksPerNode', 'cpusPerTask', 'exclusive', 'constraint', 'nodeList', 'excludeNodes', 'topology',
          'memoryPerNode', 'memoryPerCpu', 'memoryPerGpu', 'gpus', 'gpusPerNode', 'gpusPerTask', 'gpuType']))
    # Berth's annotations reach the job's environment, and a new owner can have the Job collected.
    - name: changesMetadata
      expression: |-
        variables.annotations.exists(key, key.startsWith('berth.dev/')
          && variables.oldAnnotations[?key] != optional.of(variables.annotations[key]))
        || variables.oldAnnotations.exists(key, key.startsWith('berth.dev/') && !(key in variables.annotations))
        || object.metadata.?ownerReferences.orValue([]).exists(added,
          !oldObject.metadata.?ownerReferences.orValue([]).exists(known, known.uid == added.uid))

    - name: status
      expression: "oldObject == null ? {} : oldObject.?status.orValue({})"
    - name: finished
      expression: "!(variables.status.?state.orValue('Pending') in ['Pending', 'Running'])"
    # The attempts that hold nodes, without those that are being stopped in order to wait again.
    - name: attempts
      expression: |-
        variables.status.?progress.?attempts.orValue([])
          .filter(attempt, !has(attempt.endedAt) && attempt.?outcome.?state.orValue('') != 'Pending')
    - name: requests
      expression: variables.spec.?requests.orValue([])
    - name: acknowledged
      expression: variables.status.?requests.orValue([]).map(receipt, receipt.id)
    # Whether the job, or a task of it, has a start ahead of it, which will follow the new spec.
    - name: waits
      expression: |-
        (has(variables.status.array) ? variables.status.array.?pending.orValue(0) > 0
          : !variables.finished && size(variables.attempts) == 0)
        || (!variables.spec.?cancel.orValue(false)
          && variables.requests.exists(entry, entry.action == 'Requeue' && !(entry.id in variables.acknowledged)))
    # The first five decide whether a job can be requeued.
    - name: changedTooLate
      expression: |-
        variables.changedFields.filter(key, !(key in ['cancel', 'cancelledBy', 'requests', 'requeue', 'adminHold'])
          && !variables.waits
          && (variables.finished || !(key in [
            'hold', 'timeLimit', 'displayName', 'comment', 'mailType', 'mailUser', 'schedule', 'timeZone'])))

    # The new time limit, the old one, and the one in force, each as days, hours, minutes and seconds.
    - name: limitParts
      expression: |-
        [variables.spec.?timeLimit, variables.oldSpec.?timeLimit, oldObject.?status.?timeLimit]
          .map(limit, string(limit.orValue('UNLIMITED')))
          .map(text,
            text.contains('-') ? (text + ':0:0').findAll('[0-9]+') :
            text.contains(':') ? ('0:0:' + text).find('([0-9]+:){3}[0-9]+$').split(':') :
            ['d', 'h', 'm', 's'].map(unit, '0' + text.find('[0-9.]+' + unit).replace(unit, '')))
    # In whole seconds. Zero, UNLIMITED and a missing limit all come to no parts, and count as the longest.
    - name: limits
      expression: |-
        variables.limitParts
          .map(p, double(p[0]) * 86400.0 + double(p[1]) * 3600.0 + double(p[2]) * 60.0 + double(p[3]))
          .map(seconds, seconds == 0.0 ? 9223372036854775807 : int(seconds + 0.9999))

    # A spec and a component have env as a container does. The schema leaves the depths of a template open, so they can be null.
    # Joining and splitting flattens the lists, for which Kubernetes 1.30 has no function.
    - name: secrets
      expression: |-
        request.operation != 'CREATE'
        || !variables.spec.exists(key, key in ['environmentSecret', 'env', 'envFrom', 'template', 'components']) ? [] :
        ([variables.spec] + variables.spec.?components.orValue([])).map(part, (
          [string(part.?environmentSecret.orValue(''))]
          + part.?template.?spec.?imagePullSecrets.orValue([]).map(entry, string(entry.?name.orValue('')))
          + ([part] + part.?template.?spec.?containers.orValue([]) + part.?template.?spec.?initContainers.orValue([]))
            .map(container, (
              (!has(container.env) || container.env == null ? [] :
                container.env.map(entry, string(entry.?valueFrom.?secretKeyRef.?name.orValue(''))))
              + (!has(container.envFrom) || container.envFrom == null ? [] :
                container.envFrom.map(entry, string(entry.?secretRef.?name.orValue(''))))).join(' '))
          + part.?template.?spec.?volumes.orValue([]).map(volume, (
              volume.?projected.?sources.orValue([]).map(source, string(source.?secret.?name.orValue('')))
              + volume.filter(kind, type(volume[kind]) == map).map(kind, [
                  volume[kind].?secretName, volume[kind].?secretRef.?name,
                  volume[kind].?nodePublishSecretRef.?name, volume[kind].?volumeAttributes.?secretName
                ].map(name, string(name.orValue(''))).join(' '))).join(' '))
        ).join(' ')).join(' ').split(' ')
    - name: foreignEnvironments
      expression: variables.secrets.filter(name, name.endsWith('-env') && name != object.metadata.name + '-env')
    - name: scripts
      expression: variables.secrets.filter(name, name.matches('-[0-9a-f]{8}-0-script-[0-9a-f]{8}$'))

  validations:
    - expression: |-
        request.operation != 'CREATE' || variables.spec.?user.orValue(request.userInfo.username) == request.userInfo.username
        || variables.administrator
      messageExpression: |-
        'spec.user must be your own name, ' + request.userInfo.username + ': only an administrator submits for others'
      reason: Forbidden

    - expression: |-
        request.operation != 'UPDATE' || variables.owner == request.userInfo.username
        || (variables.changedFields == [] && !variables.changesMetadata) || variables.administrator
      messageExpression: |-
        'spec.user is ' + string(variables.owner) + ': only that user or an administrator may change this job'
      reason: Forbidden

    # The garbage collector and the namespace controller may delete anything, and would retry for ever.
    - expression: |-
        request.operation != 'DELETE' || variables.owner == request.userInfo.username || variables.administrator
        || authorizer.group('*').resource('*').check('delete').allowed()
      messageExpression: |-
        'spec.user is ' + string(variables.owner) + ': only that user or an administrator may delete this job'
      reason: Forbidden

    - expression: |-
        request.operation != 'CREATE' || !has(variables.spec.workload)
        || authorizer.group('berth.dev').resource('checkpoints').check('update').allowed()
      message: "spec.workload is set by Berth alone: give the pods schedulerName berth, and Berth makes their Job"
      reason: Forbidden

    - expression: |-
        !has(variables.spec.workload) || variables.changedFields.all(key, key in [
          'cancel', 'cancelledBy', 'hold', 'adminHold', 'requests', 'nice', 'displayName', 'comment', 'mailType', 'mailUser',
          'partition', 'qos', 'account', 'reservation', 'dependency', 'timeLimit', 'minTime', 'notBefore', 'deadline', 'topology'])
      message: "this job mirrors another controller's pods, which decide its size and nodes: change their owner"
      reason: Invalid

    - expression: |-
        !has(variables.spec.workload) || !('requests' in variables.changedFields)
        || (!variables.finished && !variables.spec.?requeue.hasValue())
        || !variables.requests.exists(entry, entry.action == 'Requeue' && !(entry.id in variables.acknowledged))
      message: "this job cannot be requeued, as nothing would create its pods again"
      reason: Invalid

    # This binds administrators too: a requeue or a retry must run what the job's user submitted.
    - expression: variables.changedFixedFields == []
      messageExpression: |-
        variables.changedFixedFields.map(key, 'spec.' + string(key)).join(', ') + ' cannot be changed: submit a new job'
      reason: Invalid

    - expression: size(variables.changedTooLate) == 0
      messageExpression: |-
        variables.changedTooLate.map(key, 'spec.' + string(key)).join(', ') + ' cannot be changed, as the job has '
        + (variables.finished ? 'finished' : 'started') + ': requeue it with a hold first, or submit a new job'
      reason: Invalid

    - expression: |-
        !has(variables.status.array) || !variables.changedFields.exists(key, key in ['account', 'qos'])
        || size(variables.attempts) == 0
      message: "spec.account and spec.qos cannot be changed while tasks of the array run: hold it until they have ended"
      reason: Invalid

    - expression: |-
        !('requests' in variables.changedFields) || variables.requests.all(entry,
          variables.requests.exists_one(other, other.id == entry.id)
          && (!(entry.id in variables.acknowledged) || entry in variables.oldSpec.?requests.orValue([])))
      message: "spec.requests: each id is carried out once, so give a new or changed request an id of its own"
      reason: Invalid

    # A name that was there before must not be taken for that of whoever cancels now.
    - expression: |-
        (!variables.changedFields.exists(key, key == 'cancelledBy' || (key == 'cancel' && variables.spec.?cancel.orValue(false)))
          && request.operation != 'CREATE'
          || variables.spec.?cancelledBy.orValue(request.userInfo.username) == request.userInfo.username)
        && variables.requests.all(entry, entry.?user.orValue(request.userInfo.username) == request.userInfo.username
          || entry in variables.oldSpec.?requests.orValue([]))
        || variables.administrator
      messageExpression: |-
        'spec.cancelledBy and the user of a request must be your own name, ' + request.userInfo.username + ', or be left out'
      reason: Forbidden

    # A job that waits without a limit may be given any, as it could have been submitted with it.
    - expression: |-
        !('timeLimit' in variables.changedFields)
        || (variables.limits[0] <= variables.limits[1] && (variables.waits || variables.limits[0] <= variables.limits[2])
          && variables.attempts.all(attempt, !has(attempt.limitSeconds) || variables.limits[0] <= attempt.limitSeconds))
        || variables.administrator
      message: "spec.timeLimit: only an administrator may raise or remove a time limit, so ask an administrator"
      reason: Forbidden

    - expression: |-
        !('timeLimit' in variables.changedFields) || has(variables.spec.timeLimit) || size(variables.attempts) == 0
      message: "spec.timeLimit cannot be removed while the job runs: set it to a duration or to UNLIMITED"
      reason: Invalid

    - expression: |-
        !('timeLimit' in variables.changedFields) || variables.waits
        || variables.attempts.exists(attempt, !has(attempt.outcome))
      message: "spec.timeLimit cannot be changed, as the job's pods are being stopped"
      reason: Invalid

    - expression: |-
        !('timeLimit' in variables.changedFields) || !has(variables.status.maxTimeLimitSeconds)
        || variables.limits[0] <= variables.status.maxTimeLimitSeconds
      messageExpression: |-
        'spec.timeLimit can be at most ' + string(variables.status.maxTimeLimitSeconds) + 's while the job runs: its pods'
        + ' were started with a deadline (deadlineBackstop in the partition), which Kubernetes cannot extend'
      reason: Invalid

    - expression: |-
        request.operation == 'DELETE' || variables.spec.?nice.orValue(0) >= variables.oldSpec.?nice.orValue(0)
        || variables.administrator
      message: "spec.nice: only an administrator may lower it or make it negative, as that raises the job's priority"
      reason: Forbidden

    - expression: |-
        request.operation == 'DELETE' || variables.spec.?adminHold.orValue(false) == variables.oldSpec.?adminHold.orValue(false)
        || variables.administrator
      message: "spec.adminHold: only an administrator may set or lift it"
      reason: Forbidden

    - expression: |-
        !('berth.dev/own-identity' in variables.annotations)
        || variables.annotations[?'berth.dev/own-identity'] == variables.oldAnnotations[?'berth.dev/own-identity']
        || variables.administrator
      message: "the annotation berth.dev/own-identity: only an administrator may let a job choose its uid and gid"
      reason: Forbidden

    - expression: size(variables.foreignEnvironments) == 0 || variables.administrator
      messageExpression: |-
        'spec.environmentSecret, env, envFrom and template may not name the Secret ' + variables.foreignEnvironments[0]
        + ': a name that ends in -env is kept for the environment of the job that it is named after'
      reason: Forbidden

    # This binds administrators too, since the operator checks it again and cannot tell who submitted.
    - expression: size(variables.scripts) == 0
      messageExpression: |-
        'spec.environmentSecret, env, envFrom and template may not name the Secret ' + variables.scripts[0]
        + ': it holds the script of another job, and the key of its agents'
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-jobs
spec:
  policyName: berth-jobs
  validationActions: [Deny]
