// Each file operation in Node's three styles.
// https://nodejs.org/api/fs.html

const { wrongType } = require("./errors.js");
const { FileCall } = require("./file-calls.js");
const { operations } = require("./file-operations.js");
const { refusingTheRest } = require("./partial.js");

/** A path may be given as a URL. @param {string} name @param {unknown[]} values */
function operation(name, values) {
    const plain = values.map((/** @type {any} */ value) =>
        value?.protocol === "file:" ? value.pathname : value,
    );
    return operations[name](...plain);
}

/** @param {string} name */
function withCallback(name) {
    return (/** @type {unknown[]} */ ...values) => {
        const isOptional = name === "close" && values.length === 1;
        const callback = isOptional ? () => {} : values.pop();
        if (typeof callback !== "function") throw wrongType("cb", "function", callback);
        const call = new FileCall(`fs.${name}`, operation(name, values));
        const answer = () => {
            let result;
            try {
                result = call.finish();
            } catch (error) {
                return void callback(error);
            }
            return void (result === undefined ? callback(null) : callback(null, result));
        };
        call.submit(answer, callback);
    };
}

/**
 * Node passes the result through promises of its own, but no other job can come between theirs.
 * @param {string} name
 * @param {(result: any) => unknown} [wrap]
 */
function withPromise(name, wrap = (result) => result) {
    return (/** @type {unknown[]} */ ...values) =>
        new Promise((resolve, reject) => {
            const call = new FileCall(`fs.promises.${name}`, operation(name, values), true);
            const answer = () => {
                try {
                    resolve(wrap(call.finish()));
                } catch (error) {
                    reject(error);
                }
            };
            call.submit(answer, undefined);
        });
}

/** @param {number} fd */
function fileHandle(fd) {
    const [close, stat] = ["close", "fstat"].map((name) => () => withPromise(name)(fd));
    return refusingTheRest("filehandle", { fd, close, stat });
}

/** @param {any} path */
function existsSync(path) {
    if (typeof (path?.pathname ?? path) !== "string") return false;
    try {
        new FileCall("fs.existsSync", operation("access", [path])).finish();
        return true;
    } catch {
        return false;
    }
}

/** @param {number} descriptor @param {unknown} text */
function writeSync(descriptor, text) {
    if (descriptor !== 1 && descriptor !== 2) {
        native.refuse("fs.writeSync to a file is not modelled");
    }
    require("./process.js").print(text);
}

/** @type {Record<string, unknown>} */
const promises = {};
/** @type {Record<string, unknown>} */
const fs = {
    promises: refusingTheRest("fs.promises", promises),
    constants: { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 },
    existsSync,
    writeSync,
};

for (const name in operations) {
    fs[name] = withCallback(name);
    fs[`${name}Sync`] = (/** @type {unknown[]} */ ...values) =>
        new FileCall(`fs.${name}Sync`, operation(name, values)).finish();
    if (name !== "close" && name !== "fstat") promises[name] = withPromise(name);
}
promises.open = withPromise("open", fileHandle);

module.exports = { fs: refusingTheRest("fs", fs), promises };
