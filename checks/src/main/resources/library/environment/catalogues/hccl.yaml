# Upper limits that differ between CANN releases are left out.
id: hccl-variables
name: HCCL's variables are valid
use: environment/catalogue
with:
  prefix: HCCL_
  catalogue:
    - {names: [CONNECT_TIMEOUT, EXEC_TIMEOUT, RDMA_TIMEOUT, MULTI_QP_THRESHOLD], type: integer, min: 0}
    - {names: [BUFFSIZE, RDMA_QPS_PER_CONNECTION], type: integer, min: 1}
    - {names: [IF_BASE_PORT], type: integer, min: 1024, max: 65535}
    - {names: [RDMA_TC], type: integer, min: 0, max: 255}
    - {names: [RDMA_SL, RDMA_RETRY_CNT], type: integer, min: 0, max: 7}
    - {names: [INTRA_PCIE_ENABLE, INTRA_ROCE_ENABLE, WHITELIST_DISABLE, DIAGNOSE_ENABLE, ENTRY_LOG_ENABLE], type: switch}
    - {names: [DETERMINISTIC], type: choice, any_case: true, values: ["true", "false", strict, "0", "1"]}
    - {names: [INTER_HCCS_DISABLE, RDMA_PCIE_DIRECT_POST_NOSTRICT], type: boolean}
    - {names: [SOCKET_FAMILY], type: choice, values: [AF_INET, AF_INET6]}
    - {names: [OP_EXPANSION_MODE], type: text, values: [AI_CPU, AIV, HOST, HOST_TS]}
    - {names: [WHITELIST_FILE], type: text, unless: WHITELIST_DISABLE}
    - names: [ALGO, IF_IP, SOCKET_IFNAME, HOST_SOCKET_PORT_RANGE, NPU_SOCKET_PORT_RANGE, OP_RETRY_ENABLE, OP_RETRY_PARAMS,
              ASYNC_ERROR_HANDLING, EVENT_TIMEOUT, DEBUG_CONFIG, DFS_CONFIG]
      type: text
