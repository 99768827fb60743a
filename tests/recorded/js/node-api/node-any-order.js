// Followers get their listeners newest first, and one loses its listener for a while.
const controller = new AbortController();
const [x, y, z] = [1, 2, 3].map(() => AbortSignal.any([controller.signal]));
const passing = () => console.log('never');
z.addEventListener('abort', passing);
z.removeEventListener('abort', passing);
y.addEventListener('abort', () => console.log('y'));
x.addEventListener('abort', () => console.log('x'));
z.addEventListener('abort', () => console.log('z'));
controller.abort();
