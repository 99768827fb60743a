name: The torn file
about: >-
  `writeFile` is not one step. It opens the file, which empties it, then writes, then closes it, all
  on other threads. A reader can come before, between or after, and between it finds nothing. Write
  to another name and `rename` that, and a reader sees the old text or the new.
host: node24
js: |
  const fs = require('fs');
  fs.writeFileSync('settings.json', '{"volume": 1}');
  fs.writeFile('settings.json', '{"volume": 2}', () => {});
  setTimeout(() => {
    console.log(fs.readFileSync('settings.json', 'utf8') || 'an empty file');
  }, 20);
expect:
  log: ['{"volume": 2}']
  oneOf: [['{"volume": 1}'], [an empty file], ['{"volume": 2}']]
