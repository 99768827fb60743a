// In Firefox the place that a cleared timer left serves a timer that a later task sets.
addEventListener('message', (e) => {
  console.log(e.data);
  if (e.data === 'one') setTimeout(() => console.log('timer'), 0);
});
postMessage('one', '*');
clearTimeout(setTimeout(() => console.log('cleared'), 0));
postMessage('two', '*');
