# A run that uses all that checkrun puts on a node: files, an undo, a server and the lock. See misbehaviour.tsv.
name: Misbehaving nodes
vars: {fault: none, patience: 5m, again: 0}
stages:
  - id: all
    checks:
      - id: files
        files: {note: written}
        run: touch /root/changed; cat {{ workdir + "/note" }}
        undo: rm -f /root/changed
        expect: [stdout == 'written']
      - id: server
        run: exec sleep 600
        background: {timeout: 60s}
      - id: work
        load: true
        run: exec /run/misbehave during {{ fault }}
        timeout: "{{ patience }}"
        retries: "{{ again }}"
        expect: ['stdout.endsWith("sound\n")']
      - id: after
        run: hostname
        expect: [stdout.startsWith('node')]
