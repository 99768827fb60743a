name: Finding the stale response
about: >-
  These URLs have no `delay`, so each answer may take from 1 ms to 2 s. The usual run is right.
  `loopsim explore` lists first the order in which the old answer overwrites the new one. To mend it,
  number the searches, and show an answer only if its number is still the latest.
js: |
  let shown;
  async function search(text) {
    await fetch(`/search?q=${text}`);
    shown = text;
    console.log(`showing ${text}`);
  }
  const first = search('ca');
  setTimeout(async () => {
    await Promise.all([first, search('cat')]);
    if (shown !== 'cat') throw new Error('the results are stale');
  }, 100);
expect:
  log: [showing ca, showing cat]
  failures: [the results are stale]
