name: Nobody promised how long
about: >
  The older search usually comes back before the newer is even sent, so the page looks right on
  your machine. A range says that it may take anything up to 300 ms, and `loopsim explore` then
  finds the order in which it comes back last.
script:
  - promise: [fetch: 20..300, then: [log: show results for "ca"]]
  - setTimeout:
      delay: 100
      do:
        - promise: [fetch: 20..300, then: [log: show results for "cat"]]
expect:
  log: [show results for "ca", show results for "cat"]
  oneOf:
    - [show results for "ca", show results for "cat"]
    - [show results for "cat", show results for "ca"]
