// In Firefox an overdue timer takes the place in line of a zero timer that is cleared.
addEventListener('message', (e) => console.log(e.data));
const first = setTimeout(() => console.log('cleared'), 0);
setTimeout(() => console.log('timer'), 5);
postMessage('message', '*');
const end = performance.now() + 30; while (performance.now() < end);
clearTimeout(first);
