// In Firefox what a cleared zero timer leaves in line holds up a delayed timer for one round.
addEventListener('message', (e) => console.log(e.data));
clearTimeout(setTimeout(() => console.log('cleared'), 0));
setTimeout(() => console.log('timer'), 5);
const end = performance.now() + 30; while (performance.now() < end);
postMessage('posted after due', '*');
