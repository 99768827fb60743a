const fs = require('fs/promises');
(async () => {
  await fs.writeFile('read-beside-write.txt', 'old');
  const reading = fs.readFile('read-beside-write.txt', 'utf8');
  await fs.writeFile('read-beside-write.txt', 'longer');
  console.log(`read "${await reading}"`);
})();
