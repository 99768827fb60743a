// Which members of AbortSignal each version has.
const signal = AbortSignal.abort('why');
console.log(typeof AbortSignal.any, typeof AbortSignal.timeout, typeof signal.throwIfAborted, signal.reason);
