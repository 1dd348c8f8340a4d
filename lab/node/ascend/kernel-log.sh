# shellcheck shell=sh
# The wording is inferred.
logged '[ascend] [devmm] [ERROR] Invalid address from the application.'
lost='[ascend] [devdrv] [ERROR] The device heartbeat is lost. (dev_id=2)'
! has ascend-heartbeat-lost || logged "$lost"
! has ascend-lost-under-load || logged_under_load "$lost"
