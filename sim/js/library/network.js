// The scripted network. Nothing is sent anywhere: a URL says how it is to be answered.

/** Of the page, in a browser. */
const origin = "http://localhost";
/** Milliseconds. A data: URL needs no network, so its time is not open. */
const dataDelay = 10;

/** @param {string} text */
function decoded(text) {
    try {
        return decodeURIComponent(text);
    } catch {
        return text;
    }
}

/**
 * The query's `delay`, `status` and `body` are the answer's; `fail` makes it a network error.
 * @param {string} url
 * @param {Takes} [unstated] the time that it takes if it has no `delay`
 * @returns {{delay: Takes, status: number, body: string, type: string, fails: boolean}}
 */
function answerTo(url, unstated = "request") {
    const data = /^data:([^,]*),(.*)$/is.exec(url);
    if (data !== null) {
        if (/;base64$/i.test(data[1])) native.refuse("a data: URL in base64 is not modelled");
        const type = data[1] || "text/plain";
        return { delay: dataDelay, status: 200, body: decoded(data[2]), type, fails: false };
    }
    const pairs = (/\?([^#]*)/.exec(url)?.[1] ?? "").split("&");
    const query = new Map(pairs.map((pair) => [pair.split("=")[0], pair.replace(/^[^=]*=?/, "")]));
    /** @param {string} key */
    const number = (key) => {
        const given = query.get(key);
        return given !== undefined && /^\d+(\.\d+)?$/.test(given) ? Number(given) : undefined;
    };
    const body = query.get("body");
    return {
        delay: number("delay") ?? unstated,
        status: number("status") ?? 200,
        body: body === undefined ? JSON.stringify({ url }) : decoded(body),
        type: body === undefined ? "application/json" : "text/plain",
        fails: query.has("fail"),
    };
}

module.exports = { answerTo, origin };
