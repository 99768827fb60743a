// A source's listener aborts a second source, and gives followers their first listeners.
const [a, b] = [new AbortController(), new AbortController()];
const [x, y, z] = [[a], [a, b], [b, a]].map((list) => AbortSignal.any(list.map((c) => c.signal)));
const hear = (signal, name, then) => signal.addEventListener('abort', () => {
  console.log(name, signal.reason);
  then?.();
});
hear(z, 'z');
hear(a.signal, 'a', () => {
  hear(x, 'x', () => hear(y, 'y', () => hear(x, 'too late')));
  b.abort('second');
});
const unheard = AbortSignal.any([y]);
a.abort('first');
console.log(unheard.aborted, unheard.reason);
