id: pair-outlier
name: All-reduce across nodes is about as fast as between like nodes
use: fleet/outlier
advice: Check the node's NICs, cables and switch ports, their error counters, and the PCIe links of its NICs.
