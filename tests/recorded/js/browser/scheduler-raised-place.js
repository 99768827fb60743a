// In Firefox a higher priority moves a task among scheduled tasks, but not past a message.
addEventListener('message', (e) => console.log(e.data));
const controller = new TaskController();
postMessage('message', '*');
scheduler.postTask(() => console.log('plain'));
scheduler.postTask(() => console.log('raised'), { signal: controller.signal });
controller.setPriority('user-blocking');
