// The natives of the browser hosts.

/** An event target in the host. The window is 0 and the document 1. */
type TargetId = number;
/** One dispatch of an event. A listener is given it as its `number`. */
type DispatchId = number;

interface Native {
    // event_natives.cpp

    createTarget(name: string): TargetId;
    /** The target is freed once nothing can reach `object`. Others may be freed in this call. */
    bindTarget(target: TargetId, object: object): void;
    targetObject(target: TargetId): any;
    addListener(
        target: TargetId,
        type: string,
        listener: Receiver,
        namesake: Namesake,
        capture: boolean,
        once: boolean,
        signal?: TargetId,
    ): HostId;
    removeListener(listener: HostId): void;
    isListening(listener?: HostId): boolean;
    /** With `asHost`, a checkpoint follows each listener, as though no script were running. */
    dispatchEvent(
        target: TargetId,
        type: string,
        event: object,
        bubbles: boolean,
        isStopped: boolean,
        asHost: boolean,
    ): void;
    click(element: TargetId): void;
    /** Undefined for an event of the host's own, until it is set. */
    eventObject(dispatch: DispatchId): any;
    setEventObject(dispatch: DispatchId, event: object): void;
    eventType(dispatch: DispatchId): string;
    eventTarget(dispatch: DispatchId): TargetId;
    /** The sum of 1 if it bubbles, 2 if it is cancelable and 4 if it is trusted. */
    eventFlags(dispatch: DispatchId): number;
    /** Of an error that has no value. */
    eventMessage(dispatch: DispatchId): string;
    /** Of prioritychange: the previous priority. */
    eventDetail(dispatch: DispatchId): number;
    /** Undefined once the dispatch is over. */
    eventPhase(dispatch: DispatchId): number | undefined;
    updateEvent(
        dispatch: DispatchId,
        stops: boolean,
        stopsAtOnce: boolean,
        isCanceled: boolean,
    ): void;
    reportError(thrown: unknown): void;
    /** `init` is what the MessageEvent is made from. */
    postToWindow(init: object): void;
    /** Gives one of its two ports. */
    createChannel(name: string): TargetId;
    twinPort(port: TargetId): TargetId;
    postOnPort(port: TargetId, init: object): void;
    startPort(port: TargetId): void;
    closePort(port: TargetId): void;

    // scheduling_natives.cpp. A priority is an index: 0 is user-blocking.

    /** The step of performance.now(), in microseconds. */
    clockResolution(): number;
    /** As setTimer, but timers are numbered from 1. */
    startTimer(callback: Function, namesake: Namesake, delay: number, repeats: boolean): number;
    stopTimer(timer: number): void;
    /** The callback's `number` is the frame's time, in microseconds. */
    requestFrame(callback: Receiver, namesake: Namesake): HostId;
    cancelFrame(request: HostId): void;
    /** The callback's `number` names its idle period, and is negative if it timed out. */
    requestIdle(callback: Receiver, namesake: Namesake, timeout: number): HostId;
    cancelIdle(request: HostId): void;
    /** Milliseconds since the run began. */
    idleDeadline(period: number): number;
    postTask(
        callback: Function,
        settle: Receiver,
        priority: number | undefined,
        signal: TargetId | undefined,
        delay: number,
    ): void;
    yield(settle: Receiver): void;
    createSignal(name: string, priority: number): TargetId;
    createDependentSignal(name: string, ...sources: TargetId[]): TargetId;
    abort(signal: TargetId, reason: unknown): void;
    abortAfter(signal: TargetId, milliseconds: number, reason: unknown): void;
    isAborted(signal: TargetId): boolean;
    abortReason(signal: TargetId): unknown;
    priority(signal: TargetId): number;
    /** False when it is called from prioritychange. */
    setPriority(signal: TargetId, priority: number): boolean;
    /** A networking task. If the signal is aborted first, `settle` is called then, as a failure. */
    request(settle: Receiver, name: string, takes: Takes, signal?: TargetId): HostId;
    cancelRequest(request: HostId): void;

    // page_natives.cpp

    /** At the start of a run: where the ids of the scenario's `dom` end, if it has one. */
    pageSize(): TargetId | undefined;
    /** Changes between these two make up the page as it was before the run. */
    beginPage(): void;
    endPage(): void;
    targetName(target: TargetId): string;
    parentOf(node: TargetId): TargetId;
    createNode(name: string, isText: boolean): TargetId;
    setParent(node: TargetId, parent: TargetId | undefined): void;
    setBox(
        node: TargetId,
        width: number | undefined,
        height: number | undefined,
        isDisplayed: boolean,
    ): void;
    setInView(element: TargetId, isInView: boolean): void;
    width(node: TargetId): number;
    height(node: TargetId): number;
    isHidden(): boolean;
    /** A scroll event, or else an animation's, in the next frame. */
    queueFrameEvent(target: TargetId, type: string): void;
    animate(target: TargetId, milliseconds: number, endEvent: string): void;
    /** `object` is bound to the observer, as in bindTarget. */
    createMutationObserver(callback: () => void, namesake: Namesake, object: object): HostId;
    observeMutations(
        observer: HostId,
        node: TargetId,
        attributes: boolean,
        characterData: boolean,
        childList: boolean,
        subtree: boolean,
        filterSize: number | undefined,
        ...filter: string[]
    ): void;
    disconnectMutations(observer: HostId): void;
    takeMutations(observer: HostId): any[];
    /** For the observer that is being called. */
    deliveredMutations(): any[];
    /**
     * `kind` is 0 for attributes, 1 for character data and 2 for a list of children. An `attribute`
     * that is in no filter may be left out.
     */
    mutated(node: TargetId, kind: number, attribute: string | undefined, record: object): void;
    createLayoutObserver(
        kind: "ResizeObserver" | "IntersectionObserver",
        callback: () => void,
        namesake: Namesake,
        object: object,
    ): HostId;
    observeLayout(observer: HostId, element: TargetId): void;
    unobserveLayout(observer: HostId, element: TargetId): void;
    disconnectLayout(observer: HostId): void;
    /** JSON: a list of [element, width, height, isIntersecting]. */
    takeLayoutEntries(observer: HostId): string;
    deliveredLayoutEntries(): string;
}
