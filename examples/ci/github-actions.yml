# Copy to .github/workflows/. The runner is one of yours, with checkrun installed and SSH access to the nodes.
name: Cluster gate
on:
  workflow_dispatch:
  schedule:
    - cron: "17 2 * * *"
permissions:
  contents: read
concurrency: cluster-gate
jobs:
  gate:
    runs-on: [self-hosted, linux]
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Check the nodes
        env:
          CHECKRUN_NOTIFY_URL: ${{ secrets.CHECKRUN_NOTIFY_URL }}
        run: |
          mkdir -p reports
          checkrun play site.yaml -i hosts.txt --min-ready 95% --ignore-in-use --waivers waivers.yaml \
            --report html=reports/checkrun.html --report junit=reports/checkrun.xml --report hostfile=reports/ready.txt \
            --report markdown="$GITHUB_STEP_SUMMARY" ${CHECKRUN_NOTIFY_URL:+--notify=slack}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: checkrun
          path: reports
