// In Firefox, clearing the first of two overdue timers sends the other to the back.
addEventListener('message', (e) => console.log(e.data));
const first = setTimeout(() => console.log('cleared'), 5);
setTimeout(() => console.log('timer'), 6);
const end = performance.now() + 30; while (performance.now() < end);
postMessage('before the clearing', '*');
clearTimeout(first);
postMessage('after the clearing', '*');
