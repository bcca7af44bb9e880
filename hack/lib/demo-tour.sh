# Part of hack/demo: the jobs and the story. Each step waits for what it tells of, so the demo fails if that is untrue.

until_cancelled="trap 'exit 0' TERM; sleep 600 & wait"

heading() { printf '\n== %s\n\n' "$*"; }

show() {
  printf '\n$ %s\n' "$*"
  "$@"
  echo
}

submit() { # NAMESPACE/NAME FIELDS SCRIPT
  kubectl create --filename - >/dev/null <<YAML
apiVersion: berth.dev/v1
kind: Job
metadata: {namespace: ${1%/*}, name: ${1#*/}}
spec: {$2, command: [sh, -c, "$3"]}
YAML
  printf '  submitted %-18s %s\n' "$1" "$2"
}

cancel() { # NAMESPACE/NAME
  kubectl patch bjob --namespace "${1%/*}" "${1#*/}" --type merge --patch '{"spec": {"cancel": true}}' >/dev/null
}

expect() { # NAMESPACE/NAME STATUS_FIELD [VALUE]
  kubectl wait --namespace "${1%/*}" "bjob/${1#*/}" --for "jsonpath={.status.$2}${3:+=$3}" --timeout 2m >/dev/null
}

queue() { # NAMESPACE/NAME...
  local columns=ID:.status.id,NAMESPACE:.metadata.namespace,NAME:.metadata.name,STATE:.status.state,REASON:.status.reason
  local names
  names=$(IFS='|' && echo "NAME|${*#*/}")
  echo
  kubectl get bjob --all-namespaces --sort-by .status.id \
    --output "custom-columns=$columns,LIMIT:.status.timeLimit,EXPECTED:.status.expectedStart,STARTED:.status.startTime" |
    awk -v names="^($names)$" '$3 ~ names' | sed 's/<none>/-     /g'
  echo
}

first_jobs() {
  heading "1. Jobs run, and end in Slurm's states"
  submit physics/hello "nodes: 2, tasksPerNode: 2" 'echo pod $SLURM_NODEID of job $SLURM_JOB_ID has tasks $SLURM_GTIDS'
  submit physics/broken "cpusPerTask: 1" "exit 3"
  submit physics/slow "timeLimit: 3s" "$until_cancelled"
  expect physics/hello state Completed
  expect physics/broken state Failed
  expect physics/slow state Timeout
  queue hello broken slow
  # Simulated nodes have no logs.
  kubectl logs --namespace physics --selector berth.dev/job-name=hello 2>/dev/null || true
}

backfill() {
  heading "2. Backfill"
  echo "One node is busy for up to 10 minutes, so a job that needs both gets a reservation for then."
  submit physics/train "gpusPerNode: 4, timeLimit: 10m" "$until_cancelled"
  expect physics/train state Running
  submit physics/wide "nodes: 2, gpusPerNode: 4, timeLimit: 1h" "sleep 2"
  expect physics/wide expectedStart
  echo "Two small jobs come later. Both fit on the idle node, but only one is sure to be gone in time."
  submit physics/long "gpusPerNode: 1, timeLimit: 1h" "sleep 1"
  submit physics/short "gpusPerNode: 1, timeLimit: 2m" "sleep 2"
  expect physics/short state Completed
  expect physics/long state Pending
  queue train wide long short
  echo "The short job was backfilled ahead of the wide one. With train cancelled, the others run in their order."
  cancel physics/train
  expect physics/wide state Completed
  expect physics/long state Completed
  queue train wide long short
}

fair_share() {
  local everything="nodes: 2, gpusPerNode: 4, timeLimit: 10m"
  heading "3. Fair-share"
  echo "So far only physics has used the cluster. It fills it again and queues more, and then biology submits."
  submit physics/simulate "$everything" "$until_cancelled"
  expect physics/simulate state Running
  submit physics/earlier "$everything" "sleep 1"
  submit biology/later "$everything" "$until_cancelled"
  expect biology/later expectedStart
  cancel physics/simulate
  expect biology/later state Running
  expect physics/earlier state Pending
  queue simulate earlier later
  echo "When room came free, biology's job went first, though it was submitted last."
  cancel biology/later
  expect physics/earlier state Completed
}

tour() {
  kubectl create namespace physics >/dev/null
  kubectl create namespace biology >/dev/null
  echo "The cluster has two nodes, which claim 4 GPUs each."
  show sinfo
  first_jobs
  backfill
  fair_share
  show sshare
}
