# RCCL reads these names too. MCCL derives from NCCL, and has them under its own prefix.
id: nccl-variables
name: NCCL's variables are valid
use: environment/catalogue
with:
  prefix: NCCL_
  catalogue:
    # Any other word means no output, which is what people who write OFF or ERROR want.
    - {names: [DEBUG], type: choice, any_case: true, values: [VERSION, WARN, INFO, TRACE, ABORT, NONE, "OFF", ERROR, "0"]}
    - {names: [DEBUG_SUBSYS, DEBUG_FILE], type: text, only_with: DEBUG}
    - names: [ALGO]
      type: text
      pattern: '(?i)(?:(?:[a-z]+:)?\^?(?:tree|ring|collnet(?:_?direct|_?chain)?|nvls(?:_?tree)?|pat)[,; ]*)+'
      form: a list of Ring, Tree, CollnetDirect, CollnetChain, NVLS, NVLSTree and PAT
    - {names: [PROTO], type: text, pattern: '(?i)(?:(?:[a-z]+:)?\^?(?:ll|ll128|simple)[,; ]*)+', form: "a list of LL, LL128 and Simple"}
    - names: [P2P_LEVEL, NET_GDR_LEVEL]
      type: text
      pattern: '\d+|(?i:LOC|NVL|NVB|C2C|PIX|PXB|P2C|PXN|PHB|SYS)'
      form: a number, or a level such as LOC, NVL, PIX, PXB, PHB or SYS
    - {names: [SOCKET_FAMILY], type: choice, values: [AF_INET, AF_INET6]}
    - {names: [IB_ADDR_FAMILY], type: choice, values: [AF_INET, AF_INET6], unless: IB_DISABLE}
    - {names: [LAUNCH_MODE], type: choice, any_case: true, values: [PARALLEL, GROUP]}
    - {names: [IB_HCA, IB_ADDR_RANGE], type: text, unless: IB_DISABLE}
    - {names: [IB_GID_INDEX], type: integer, min: -1, max: 255, unless: IB_DISABLE}
    - {names: [IB_TC, IB_FIFO_TC], type: integer, min: -1, max: 255, unless: IB_DISABLE}
    - {names: [IB_SL], type: integer, min: -1, max: 15, unless: IB_DISABLE}
    - {names: [IB_QPS_PER_CONNECTION], type: integer, min: 1, max: 128, unless: IB_DISABLE}
    - {names: [IB_ROCE_VERSION_NUM], type: integer, min: 1, max: 2, unless: IB_DISABLE}
    # The NIC keeps 5 and 3 bits of the first two, but larger values are common and do no harm.
    - {names: [IB_TIMEOUT, IB_RETRY_CNT, IB_PKEY, IB_AR_THRESHOLD], type: integer, min: 0, unless: IB_DISABLE}
    - {names: [IB_PCI_RELAXED_ORDERING, CROSS_NIC, NVLS_ENABLE, MNNVL_ENABLE, P2P_PXN_LEVEL], type: integer, min: 0, max: 2}
    - {names: [BUFFSIZE, NTHREADS, NSOCKS_PERTHREAD, SOCKET_NTHREADS], type: integer, min: 1}
    - names: [IB_DISABLE, P2P_DISABLE, P2P_DIRECT_DISABLE, SHM_DISABLE, NVB_DISABLE, PXN_DISABLE, CHECKS_DISABLE, CHECK_POINTERS,
              COLLNET_ENABLE, CUMEM_ENABLE, CUMEM_HOST_ENABLE, DMABUF_ENABLE, GDRCOPY_ENABLE, RAS_ENABLE, IGNORE_CPU_AFFINITY,
              IB_ADAPTIVE_ROUTING, IB_CUDA_SUPPORT, IB_ECE_ENABLE, IB_MERGE_NICS, IB_MERGE_VFS, IB_SPLIT_DATA_ON_QPS, IB_USE_INLINE,
              NET_GDR_READ, NET_GDR_C2C, NET_SHARED_BUFFERS, NET_SHARED_COMMS, GRAPH_MIXING_SUPPORT, GRAPH_REGISTER, LOCAL_REGISTER,
              RUNTIME_CONNECT, SET_STACK_SIZE, SET_THREAD_NAME, COMM_BLOCKING, OOB_NET_ENABLE, P2P_USE_CUDA_MEMCPY,
              SHM_USE_CUDA_MEMCPY, MSCCL_ENABLE, PAT_ENABLE, WIN_ENABLE]
      type: integer
      min: -2
      max: 2
    - names: [MIN_NCHANNELS, MAX_NCHANNELS, MIN_NRINGS, MAX_NRINGS, MIN_CTAS, MAX_CTAS, MIN_P2P_NCHANNELS, MAX_P2P_NCHANNELS,
              NCHANNELS_PER_NET_PEER, NVLS_NCHANNELS, NVLS_CHUNKSIZE, CGA_CLUSTER_SIZE, CHUNK_SIZE, P2P_NET_CHUNKSIZE, P2P_PCI_CHUNKSIZE,
              P2P_NVL_CHUNKSIZE, P2P_LL_THRESHOLD, LL_THRESHOLD, LL_BUFFSIZE, LL128_BUFFSIZE, LL128_NTHREADS, TREE_THRESHOLD,
              SINGLE_RING_THRESHOLD, COLLNET_NODE_THRESHOLD, SOCKET_RETRY_CNT, SOCKET_RETRY_SLEEP_MSEC, WORK_FIFO_DEPTH,
              WORK_FIFO_BYTES, IB_GDR_LEVEL, GDR_FLUSH_DISABLE]
      type: integer
    # The last five are PyTorch's or an image's.
    - names: [SOCKET_IFNAME, OOB_NET_IFNAME, NET, NET_PLUGIN, TUNER_PLUGIN, PROFILER_PLUGIN, TOPO_FILE, TOPO_DUMP_FILE, GRAPH_FILE,
              GRAPH_DUMP_FILE, CONF_FILE, HOSTID, COMM_ID, RAS_ADDR, ASYNC_ERROR_HANDLING, BLOCKING_WAIT, TIMEOUT, VERSION, HOME]
      type: text
