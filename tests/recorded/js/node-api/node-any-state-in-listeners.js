// What followers with and without listeners say while an abort is under way.
const [a, b] = [new AbortController(), new AbortController()];
const [early, heard, late, unread] = [1, 2, 3, 4].map(() => AbortSignal.any([b.signal, a.signal]));
const show = (where) => console.log(where, [early, heard, late].map((s) => `${s.aborted}:${s.reason}`).join(' '));
a.signal.onabort = () => {
  show('source');
  try {
    console.log('made', AbortSignal.any([late]).reason);
  } catch (error) {
    console.log(error.code);
  }
};
heard.onabort = () => {
  show('follower');
  b.abort('second');
};
a.abort('first');
show('after');
console.log('unread', unread.reason);
