description: The copy engines.
checks:
  - {id: copy-tdm, name: A TDM copy succeeds on every card, use: musa/copy, with: {engine: TDM}, needs: [idle]}
  - {id: copy-ce, name: A CE copy succeeds on every card, use: musa/copy, with: {engine: CE}, needs: [idle]}
