// In Firefox a delayed task runs as soon as its timer has, ahead of tasks posted after it.
addEventListener('message', (e) => console.log(e.data));
scheduler.postTask(() => console.log('delayed'), { delay: 5 });
const end = performance.now() + 30; while (performance.now() < end);
postMessage('message', '*');
scheduler.postTask(() => console.log('plain'));
