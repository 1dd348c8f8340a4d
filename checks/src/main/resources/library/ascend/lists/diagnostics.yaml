description: A slow chip among its like.
checks:
  - id: ascend-compute
    name: No chip computes much more slowly than the others
    use: ascend/dmi
    needs: [ascend-query, ascend-idle]
    with: {dmi_arguments: [-f, -t, fp16], dmi_unit: TFLOPS}
