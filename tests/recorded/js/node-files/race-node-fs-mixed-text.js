const fs = require('fs');
let left = 2;
const show = () => --left || console.log(fs.readFileSync('mixed-text.txt', 'utf8'));
fs.writeFile('mixed-text.txt', 'aaaaaaaa', show);
fs.writeFile('mixed-text.txt', 'bbb', show);
