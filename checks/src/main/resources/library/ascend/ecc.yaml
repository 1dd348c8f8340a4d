id: ascend-ecc
name: No chip has an uncorrectable memory error
use: ascend/details
with: {npu_topics: [ecc]}
expect:
  - each: out.gpus
    as: npu
    that: has(npu.ecc_uncorrectable)
    severity: unknown
    say: the ECC counters of NPU {{ npu.index }} cannot be read
    expected: a double bit error count
    observed: "{{ npu.said }}"
    advice: Check that ECC is on, with npu-smi info -t ecc-enable.
  - each: out.gpus.filter(g, has(g.ecc_uncorrectable))
    as: npu
    allow_empty: true
    that: npu.ecc_uncorrectable == 0
    say: NPU {{ npu.index }} has {{ npu.ecc_uncorrectable }} uncorrectable ECC errors
advice: Reset the chip, so that it isolates the page. Replace the card if errors recur.
