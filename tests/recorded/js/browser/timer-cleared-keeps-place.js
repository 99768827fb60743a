// In Firefox a zero timer takes the place in line of one that was cleared.
addEventListener('message', (e) => console.log(e.data));
clearTimeout(setTimeout(() => console.log('cleared'), 0));
postMessage('message', '*');
setTimeout(() => console.log('timer'), 0);
