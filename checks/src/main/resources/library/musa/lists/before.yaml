description: The counters before the load. It follows musa/lists/gpu, whose query has the ECC counters, and musa/lists/cheap.
checks:
  - id: musa-link-errors-before
    name: The MTLink counters are read
    use: musa/link-errors
    needs: [query]
    register: {musa_link_errors: totals}
