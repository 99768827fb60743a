// In Firefox an aborted task leaves its place in line to the next one, whatever its priority.
addEventListener('message', (e) => console.log(e.data));
const controller = new AbortController();
scheduler.postTask(() => {}, { signal: controller.signal }).catch(() => {});
controller.abort();
postMessage('message', '*');
scheduler.postTask(() => console.log('background'), { priority: 'background' });
