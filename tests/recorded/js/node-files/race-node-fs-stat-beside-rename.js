const fs = require('fs');
fs.writeFileSync('stat-beside-rename.txt', 'x');
fs.rename('stat-beside-rename.txt', 'renamed.txt', () => console.log('renamed'));
fs.stat('stat-beside-rename.txt', (error) => console.log(error ? error.code : 'found'));
