// A handler such as `onabort` stays where it was first set, even if that was to null.
for (const first of [() => console.log('never'), null]) {
  const controller = new AbortController();
  const { signal } = controller;
  signal.onabort = first;
  signal.onabort = null;
  signal.addEventListener('abort', () => console.log('listener'));
  signal.onabort = () => console.log('handler');
  controller.abort();
}
