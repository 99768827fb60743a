// The functions that C++ gives to the JavaScript in this folder. Each file is run as a CommonJS
// module in strict mode, with `native` and the host's own `Promise` in scope.
// web/native.d.ts and node/native.d.ts add those of each family.

/** Names something in a host. It can be kept, compared and handed back, and no more. */
type HostId = number | bigint;
/** What the trace names a callback after: a function of the user's, or the name itself. */
type Namesake = unknown;
/** A callback that is given the three members of the host's Argument. */
type Receiver = (value: any, number: number, isFailure: boolean) => void;
/** Milliseconds, or the run's range for a time that nobody has stated. */
type Takes = number | "request" | "file";

interface Native {
    // shared_natives.cpp

    log(lines: string): void;
    setTimer(callback: Function, namesake: Namesake, delay: number, repeats: boolean): HostId;
    clearTimer(timer: HostId): void;
    queueMicrotask(callback: Function, namesake: Namesake): void;
    fetch(onResponse: () => void, namesake: Namesake, takes: Takes): void;
    /** In milliseconds, unless it may vary in this run. */
    givenTime(takes: Takes): number | undefined;
    /** Milliseconds since the run began. Unlike `date`, it takes no time. */
    time(): number;
    /** Call before the script is shown what `time` gave. */
    readStamp(): void;
    random(): number;
    /** Ends the run with status 2, at the user's line. No script can catch it. */
    refuse(message: string, help?: string): never;
    hostName(): string;
    /** 0 in a browser. */
    nodeVersion(): number;
    isModule(): boolean;
    /** The user's code. */
    source(): string;
    awaitsPromisesDirectly(): boolean;
    closesRejectingIterators(): boolean;
    /** The next promise job is not queued, but runs as the last part of the running one. */
    hurryNextJob(): void;
    /** `job` runs, unseen by the host, as the last part of the running callback. */
    closeWith(job: () => void): void;
    /** Blocks the loop. */
    work(takes: Takes, name: string): void;
    /** The run has failed, though it goes on. */
    failAssertion(message: string): void;
    /** The run has failed if this promise is pending when nothing is left to do. */
    watchModule(evaluation: Promise<void>): void;

    // tracer.cpp. Each returns whether the trace is still wanted.

    enterFrame(callee: unknown): boolean;
    leaveFrame(awaits: boolean, throws: boolean): boolean;
    newPromise(promise: unknown): boolean;
    promiseSettled(promise: unknown): boolean;

    // spidermonkey/natives.cpp

    /** A file of this folder, by its path from here. */
    load(
        path: string,
    ): (module: object, require: Function, native: Native, promise: unknown) => void;
    /**
     * Each member defines the global of its name, and is called when a script first asks for it.
     */
    setLazyGlobals(definers: Record<string, (name: string) => void>): void;
    setImportResolver(resolve: (specifier: string) => object): void;
    setDynamicImport(refuse: (specifier: string) => never): void;
    /** Microseconds since 1970. Each reading moves the clock on. */
    date(): number;
    /** Runs the user's code as a classic script. */
    runScript(): void;
    /** The user's code as a function of (exports, require, module, __filename, __dirname). */
    commonJs(): Function;
    /** `source`, or else the user's code, as a module with this `import.meta`. */
    compileModule(meta: object, source?: string): object;
    linkModule(module: object): void;
    evaluateModule(module: object): Promise<void>;
    promiseState(value: unknown): "pending" | "fulfilled" | "rejected" | undefined;
    /** Of a settled promise. */
    promiseResult(promise: unknown): unknown;
    /**
     * The engine's name for a kind of object, which no script can change: "Object", "Map", "Proxy".
     */
    classOf(value: unknown): string;
    detach(buffer: ArrayBuffer): void;
}

declare const native: Native;
