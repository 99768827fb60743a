// In Firefox a task whose priority is lowered stays ahead of a later message.
addEventListener('message', (e) => console.log(e.data));
const controller = new TaskController();
scheduler.postTask(() => console.log('lowered'), { signal: controller.signal });
postMessage('message', '*');
controller.setPriority('background');
