// The natives of the Node hosts, from natives.cpp.

interface Native {
    nextTick(callback: Function, namesake: Namesake): void;
    setImmediate(callback: Function, namesake: Namesake): HostId;
    clearImmediate(immediate: HostId): void;
    /** False if the timer has fired or was cleared. */
    refreshTimer(timer: HostId): boolean;
    /** For a timer, an immediate or a port. */
    setRef(id: HostId, holdsLoop: boolean): void;

    /**
     * Calls back after one or more trips through the thread pool. `trip` is called as each is
     * answered, and returns a value if another must follow.
     */
    submit(
        callback: () => void,
        namesake: Namesake,
        api: string,
        trip: () => true | undefined,
        takes: Takes,
    ): void;
    /** Asks the run's chooser whether this clause holds. */
    goesFirst(clause: string): boolean;
    /** See ScriptRuntime::observe_access. */
    noteAccess(access: number, lastWriter: number): void;
    doesWholeFilesInOneTrip(): boolean;
    readsPastTheEnd(): boolean;

    /** ProcessEvent, in sim/node/process.h, says what the listener is given. */
    listenToProcess(listener: Receiver, event: string): HostId;
    stopListening(listener: HostId): void;
    warningName(warning: number): string;
    exitCode(): number | undefined;
    setExitCode(isSet: boolean, code: number): void;
    /** Returns only what an exit listener threw. */
    exit(): unknown;
    awaitMainModule(): void;
    fulfilMainModule(): void;
    /** From a reaction to the module's promise. */
    failMainModule(thrown: unknown): void;

    /** Gives the channel's first port. */
    openChannel(): HostId;
    peerOf(port: HostId): HostId;
    setListening(port: HostId, isListening: boolean): void;
    /** The port is freed once nothing can reach `object`. Others may be freed in this call. */
    bindPort(port: HostId, object: object, onClose: () => void): void;
    /** `deliver` is called when the port at the other end takes the message. */
    postMessage(port: HostId, deliver: () => void, namesake: Namesake): void;
    /** Takes the oldest message that waits on a port, and gives its `deliver`. */
    takeMessage(port: HostId): Function | undefined;
    closePort(port: HostId): void;
    /** Closes a port, and gives the one that takes its place once it is attached. */
    detachPort(port: HostId): HostId;
    attachPort(port: HostId): void;
    /**
     * Whether what an EventTarget's listener throws is thrown again from a tick, rather than at
     * once.
     */
    rethrowsInATick(): boolean;
    /** sim/node/version.h explains these two. */
    marksFollowersFirst(): boolean;
    followsFromFirstListener(): boolean;
}
