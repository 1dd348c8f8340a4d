description: Copies between the host and each chip.
checks:
  - id: ascend-copy-h2d
    name: Copies to every chip have bandwidth
    use: ascend/dmi
    needs: [ascend-query, ascend-idle]
    with: {dmi_arguments: [--bw, -t, h2d, -s, 536870912, --et, 10], dmi_unit: GB/s}
  - id: ascend-copy-d2h
    name: Copies from every chip have bandwidth
    use: ascend/dmi
    needs: [ascend-query, ascend-idle]
    with: {dmi_arguments: [--bw, -t, d2h, -s, 536870912, --et, 10], dmi_unit: GB/s}
