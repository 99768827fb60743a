// Tells a search which steps of file operations have seen which others. Two runs that agree on
// that have the same disk and the same results, so the search need follow only one of them.

/** The step that is being taken. */
let step = 0;
/** The last step that wrote each file, or gave each path its entry. @type {Map<unknown, number>} */
const lastWriters = new Map();

/** @param {number} id tells this step from all others, whatever order they come in; 0 for none */
function beginStep(id) {
    step = id;
    reads(undefined);
}

/** @param {unknown} resource */
function reads(resource) {
    if (step !== 0) native.noteAccess(step, lastWriters.get(resource) ?? 0);
}

/** @param {unknown} resource */
function writes(resource) {
    reads(resource);
    if (step !== 0) lastWriters.set(resource, step);
}

module.exports = { beginStep, reads, writes };
