id: ecc
name: ECC is on, with no uncorrectable error or unretired page
use: rocm/counters
params:
  rocm_max_bad_pages: {type: integer, default: 64, min: 0, description: More retired pages than this warn.}
let:
  errors: >-
    cards.map(g, g.counts.filter(k, g.counts[k] > 0 && k.matches(' [ud]e$'))
      .map(k, {'name': g.name, 'block': k.split(' ')[0], 'deferred': k.endsWith('de'), 'count': g.counts[k]})).flatten()
expect:
  - each: cards
    as: card
    that: "'umc ue' in card.counts && card.?ecc.orValue(true)"
    severity: "{{ card.?ecc.orValue(true) ? 'warn' : 'fail' }}"
    say: "{{ card.name }} {{ card.?ecc.orValue(true) ? 'shows no ECC counters, so its memory was not checked' : 'has ECC switched off' }}"
    expected: ECC counters
    observed: none
    advice: A virtual function or a card without ECC has none. Otherwise check the driver's ras_enable and ras_mask options.
  - each: errors
    as: error
    allow_empty: true
    that: error.count == 0
    severity: "{{ error.deferred ? 'warn' : 'fail' }}"
    say: >-
      {{ error.name }} has {{ error.count }} {{ error.deferred ? 'deferred' : 'uncorrectable' }} errors in {{ error.block }}
      since the driver was loaded
  - each: cards
    as: card
    that: size(card.pages.filter(p, p != 'R')) == 0
    say: "{{ card.name }} has bad memory pages that {{ 'F' in card.pages ? 'could not be retired' : 'wait to be retired' }}"
    advice: "{{ 'F' in card.pages ? 'Replace the card.' : 'Reset the card or restart the node.' }}"
  - each: cards
    as: card
    that: size(card.pages) <= rocm_max_bad_pages
    severity: warn
    say: "{{ card.name }} has {{ size(card.pages) }} bad memory pages"
    advice: The memory is wearing out. Plan to replace the card.
show:
  errors: >-
    cards.filter(g, 'umc ue' in g.counts).map(g, {'card': g.name, 'corrected': g.counts['umc ce'],
      'uncorrected': g.counts['umc ue'], 'bad_pages': size(g.pages)})
advice: Drain the node and restart it. Replace the card if the errors return.
