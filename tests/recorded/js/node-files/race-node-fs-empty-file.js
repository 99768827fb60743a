const fs = require('fs');
fs.writeFileSync('empty-file.txt', 'before');
fs.writeFile('empty-file.txt', 'after', () => console.log('written'));
setImmediate(() => console.log(`read "${fs.readFileSync('empty-file.txt', 'utf8')}"`));
