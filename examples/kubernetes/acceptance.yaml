# Tests the nodes labelled checkrun/accept=true, and labels them checkrun/ready. Add --cordon to take the failed ones out.
# training:latest is your training image with kubectl, and checkrun:latest any image with checkrun and kubectl.
# Delete the DaemonSet afterwards: it holds the cards.
apiVersion: v1
kind: Namespace
metadata: {name: checkrun}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: checkrun, namespace: checkrun}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: checkrun-node, namespace: checkrun}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: checkrun, namespace: checkrun}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
  - {apiGroups: [""], resources: [pods/exec], verbs: [get, create]}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch]}
---
# A pod starts the ranks of a pair test in its peer.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: checkrun, namespace: checkrun}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: checkrun}
subjects:
  - {kind: ServiceAccount, name: checkrun, namespace: checkrun}
  - {kind: ServiceAccount, name: checkrun-node, namespace: checkrun}
---
# Other namespaces' pods show which nodes are in use.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: checkrun}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: checkrun}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: checkrun}
subjects:
  - {kind: ServiceAccount, name: checkrun, namespace: checkrun}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: checkrun-node, namespace: checkrun}
spec:
  selector:
    matchLabels: {app: checkrun-node}
  template:
    metadata:
      labels: {app: checkrun-node}
    spec:
      serviceAccountName: checkrun-node
      nodeSelector: {checkrun/accept: "true"}
      tolerations: [{operator: Exists}]
      hostNetwork: true
      hostIPC: true
      containers:
        - name: node
          image: training:latest
          command: [sh, -c, "while :; do sleep 3600 & wait; done"]
          securityContext: {privileged: true}
          resources:
            limits: {nvidia.com/gpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata: {name: acceptance, namespace: checkrun}
spec:
  backoffLimit: 0
  template:
    spec:
      serviceAccountName: checkrun
      restartPolicy: Never
      containers:
        - name: checkrun
          image: checkrun:latest
          # A pod that has not started by then is reported as unreachable.
          command:
            - sh
            - -c
            - |
              kubectl rollout status daemonset/checkrun-node --timeout=10m
              exec checkrun play acceptance.yaml -i k8s:app=checkrun-node --label-nodes
