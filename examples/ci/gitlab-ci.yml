# Copy into .gitlab-ci.yml. The runner is one of yours, with checkrun installed and SSH access to the nodes.
# For a chat message, define CHECKRUN_NOTIFY_URL as a masked variable.
cluster-gate:
  tags: [cluster]
  resource_group: cluster
  timeout: 1h
  script:
    - |
      mkdir -p reports
      checkrun play site.yaml -i hosts.txt --min-ready 95% --ignore-in-use --waivers waivers.yaml \
        --report html=reports/checkrun.html --report junit=reports/checkrun.xml --report hostfile=reports/ready.txt \
        ${CHECKRUN_NOTIFY_URL:+--notify=feishu}
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/checkrun.xml
