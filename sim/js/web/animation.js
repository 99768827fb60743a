// element.animate(), as far as when it ends.
// https://drafts.csswg.org/web-animations-1/#the-animation-interface

const { failure } = require("../library/dom-exception.js");
const { refuseMembers } = require("../library/globals.js");
const { EventTarget, defineHandlers, idOf, listen } = require("./event-target.js");

class Animation extends EventTarget {
    playState = "running";
    /** @type {(reason: unknown) => void} */
    #reject = () => {};
    /** @type {(animation: Animation) => void} */
    #resolve = () => {};
    #hasAnnouncedFinish = false;

    /** @param {number} milliseconds */
    constructor(milliseconds) {
        super();
        this.finished = new Promise((resolve, reject) => {
            this.#reject = reject;
            this.#resolve = resolve;
            // A checkpoint follows this listener, so the promise's handlers precede the others.
            const finish = (/** @type {any} */ event) => {
                if (this.playState === "idle" || this.#hasAnnouncedFinish) {
                    return event.stopImmediatePropagation();
                }
                this.#hasAnnouncedFinish = true;
                this.playState = "finished";
                resolve(this);
            };
            listen(this, "finish", finish, "resolve animation.finished");
        });
        native.animate(idOf(this), milliseconds, "finish");
    }

    finish() {
        if (this.playState === "idle") {
            native.refuse("finishing a canceled animation is not modelled");
        }
        if (this.playState === "running") {
            this.playState = "finished";
            this.#resolve(this);
            native.queueFrameEvent(idOf(this), "finish");
        }
    }

    cancel() {
        if (this.playState !== "idle") {
            this.playState = "idle";
            this.finished.catch(() => {});
            this.#reject(failure("AbortError", "The animation was canceled."));
            native.queueFrameEvent(idOf(this), "cancel");
        }
    }
}
defineHandlers(Animation.prototype, ["finish", "cancel"]);
refuseMembers(
    Animation.prototype,
    "Animation",
    "commitStyles currentTime effect pause play ready reverse updatePlaybackRate".split(" "),
);

/** @param {any} timing a duration, or {duration, delay, endDelay, iterations} */
function animate(timing = 0) {
    const {
        duration = 0,
        delay = 0,
        endDelay = 0,
        iterations = 1,
    } = typeof timing === "object" ? timing : { duration: timing };
    const milliseconds = Number(delay) + duration * iterations + Number(endDelay);
    if (!(milliseconds >= 0 && milliseconds < Infinity)) {
        native.refuse("an animation that does not end is not modelled");
    }
    return new Animation(milliseconds);
}

module.exports = { animate };
