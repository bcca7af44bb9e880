apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    meta.helm.sh/release-name: berth
    meta.helm.sh/release-namespace: berth-system
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: reservations.berth.dev
spec:
  group: berth.dev
  names:
    kind: Reservation
    categories:
    - berth
    plural: reservations
    singular: reservation
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.startTime
      name: Start
      type: string
    - jsonPath: .spec.duration
      name: Duration
      type: string
    - jsonPath: .spec.repeat
      name: Repeat
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: Nodes set aside for a time, for maintenance or for certain accounts
          and users. Other jobs start on them only if they end before it.
        properties:
          spec:
            description: What is asked for.
            properties:
              accounts:
                description: Accounts whose jobs may run in it, by naming it.
                items:
                  type: string
                type: array
              duration:
                description: How long it lasts, such as 4h, or UNLIMITED.
                pattern: (a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED){0}^(UNLIMITED|INFINITE|unlimited|infinite|[0-9]{1,4}-[0-9]{1,5}(:[0-9]{1,7}(:[0-9]{1,9})?)?|([12][0-9]|3[0-2])[0-9]{3}-([01][0-9]|2[0-3])(:[0-5][0-9]){2}|([0-9]{1,5}:)?[0-9]{1,7}:[0-9]{1,9}|[0-9]{1,4}([.][0-9]{1,9})?d([0-9]{1,5}([.][0-9]{1,9})?h)?([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,5}([.][0-9]{1,9})?h([0-9]{1,7}([.][0-9]{1,9})?m)?([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,7}([.][0-9]{1,9})?m([0-9]{1,9}([.][0-9]{1,9})?s)?|[0-9]{1,9}([.][0-9]{1,9})?s)$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 1h30m, "4:00:00" (in quotes),
                    2-00:00:00 or UNLIMITED
                  rule: type(self) == string && self.matches('^([0-9.]+[-:dhms][-0-9:.dhms]*|(?i:unlimited|infinite))$')
              maintenance:
                description: The nodes are taken for maintenance.
                type: boolean
              nodeSelector:
                description: The nodes, by label. An empty selector means all.
                properties:
                  matchExpressions:
                    description: Requirements that must all hold.
                    items:
                      properties:
                        key:
                          description: The label.
                          type: string
                        operator:
                          description: How it is tested.
                          enum:
                          - DoesNotExist
                          - Exists
                          - In
                          - NotIn
                          type: string
                        values:
                          description: The values for In and NotIn.
                          items:
                            type: string
                          type: array
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .values
                        message: must be given for In and NotIn, and left out for
                          Exists and DoesNotExist
                        rule: (self.operator in ['In', 'NotIn']) == (has(self.values)
                          && self.values.size() > 0)
                    maxItems: 64
                    type: array
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that must all have these values.
                    type: object
                type: object
              nodes:
                description: The nodes, as a host list such as n[1-3].
                maxLength: 16384
                minLength: 1
                type: string
              partition:
                description: The nodes of this partition.
                pattern: (a name of lower-case letters, digits, dots and hyphens){0}^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$
                type: string
              repeat:
                description: Begin again each day or week, at the same time on the
                  clock. By default it happens once.
                enum:
                - Daily
                - Weekly
                type: string
              startTime:
                description: When it begins, or first begins, such as 2027-01-04T08:00:00+01:00.
                format: date-time
                pattern: (a time such as 2027-01-04T18:00:00Z){0}^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-5][0-9]([.][0-9]{1,9})?(Z|[-+](0[0-9]|1[0-4]):[0-5][0-9])$
                type: string
              timeZone:
                description: The zone of that clock, such as Europe/Berlin. By default,
                  UTC.
                maxLength: 64
                minLength: 1
                type: string
              users:
                description: Users whose jobs may run in it, by naming it.
                items:
                  type: string
                type: array
            required:
            - duration
            - startTime
            type: object
            x-kubernetes-validations:
            - message: set one of nodes, nodeSelector and partition
              rule: '[has(self.nodes), has(self.nodeSelector), has(self.partition)].filter(x,
                x).size() == 1'
            - message: set maintenance, or the accounts or users that it is for
              rule: (has(self.maintenance) && self.maintenance) || has(self.accounts)
                || has(self.users)
          status:
            description: What the operator last observed.
            properties:
              conditions:
                description: Ready, and Stalled if the spec cannot be followed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause in plain words.
                      type: string
                    reason:
                      description: The cause in a word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: What the condition is about.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              observedGeneration:
                description: The generation of the spec that this status describes.
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
