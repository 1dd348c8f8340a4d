# The wrapper in a Kubeflow PyTorchJob. The image holds checkrun beside the training code.
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: train
spec:
  nprocPerNode: "8"
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: training:latest
              # The operator's PET_ variables give the wrapper, and torchrun, the nodes and the master.
              command: [checkrun, preflight, --timeout, "600", --, torchrun, train.py]
              env:
                - name: NODE_NAME
                  valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
              resources:
                limits: {nvidia.com/gpu: 8}
    Worker:
      replicas: 3
      restartPolicy: Never
      template: *pod
