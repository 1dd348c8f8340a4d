id: mccl-variables
name: MCCL's variables are valid
use: environment/catalogues/nccl
with:
  prefix: MCCL_
  more:
    - {names: [ALGOS, PROTOS], type: text, pattern: '-?\d+(?:,\d+)*', form: a number}
    - {names: [ALGO, PROTO, TOPO_ENHANCE_PLUGIN], type: text}
