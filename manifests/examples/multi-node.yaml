# Two pods that start together or not at all. The second calls the first by name.
apiVersion: berth.dev/v1
kind: Job
metadata:
  name: multi-node
spec:
  nodes: 2
  memoryPerNode: 64Mi
  timeLimit: 5m
  image: busybox:1
  command:
    - sh
    - -c
    - |
      if [ "$SLURM_NODEID" = 0 ]; then
        nc -l -p "$MASTER_PORT"
      else
        until nc "$MASTER_ADDR" "$MASTER_PORT" -e echo "Hello from node $SLURM_NODEID"; do sleep 1; done
      fi
