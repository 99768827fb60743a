name: In Firefox a cleared timer leaves its place behind
about: >
  Firefox queues one task for all the timers, and `clearTimeout` does not take it back. When that
  task comes up it fires whichever timer is due, so a debounced timer keeps the first one's place.
host: [chromium, firefox]
script:
  - setTimeout: {name: first, do: [log: first timer]}
  - postMessage: [log: message]
  - clearTimeout: first
  - setTimeout: [log: second timer]
expect:
  chromium: {log: [message, second timer]}
  firefox: {log: [second timer, message]}
