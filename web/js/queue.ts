// One worker, shared by any number of lines. web/src/line.rs is the other side of a line.

import type { Engine, EngineName, Engines } from "./engines";

/** The engine keeps its own time limit. This one is for a worker that is stuck outside it. */
const SILENCE_LIMIT_MILLISECONDS = 30_000;

export interface Order {
  job: "answer" | "describe" | "lessonJob" | "exportFile";
  body: unknown;
}

export interface Reply {
  body: unknown;
  isLast: boolean;
}

export interface WorkerConnection {
  send(engine: EngineName, job: Order["job"], body: unknown): void;
  /** Abandons what was sent. Nothing more is heard of it. */
  close(): void;
}

interface Listener {
  onReply(body: unknown): void;
  /** Without `wasLoaded`, it is the download that failed. */
  onFailure(reason: string, wasLoaded: boolean): void;
}

interface Turn {
  listener: Listener;
  engine: EngineName;
  order: Order;
  /** Whether it has had its unfinished report, and may now run for many seconds. */
  isSlow: boolean;
}

/**
 * A slow program gives way to any that has not been tried, and starts again afterwards. Runs are
 * deterministic, so that costs only time, and a runaway delays the others by no more than its preview.
 */
export class WorkerQueue {
  readonly #engines: Engines;
  #lines = 0;
  #worker?: { thread: Worker; engine: Engine };
  #waiting: Turn[] = [];
  #running?: Turn;
  #watchdog?: ReturnType<typeof setTimeout>;

  constructor(engines: Engines) {
    this.#engines = engines;
  }

  connect(onReply: Listener["onReply"], onFailure: Listener["onFailure"]): WorkerConnection {
    const listener = { onReply, onFailure };
    this.#lines++;
    return {
      send: (engine, job, body) => {
        this.#waiting.push({ listener, engine, order: { job, body }, isSlow: false });
        this.#advance();
      },
      close: () => {
        this.#waiting = this.#waiting.filter((turn) => turn.listener !== listener);
        if (--this.#lines === 0 || this.#running?.listener === listener) this.#abandon();
        // Others may be leaving too, as when a single-page site turns the page.
        setTimeout(() => this.#advance());
      },
    };
  }

  #advance(): void {
    const untried = this.#waiting.find((turn) => !turn.isSlow);
    if (untried && this.#running?.isSlow) {
      this.#waiting.push(this.#running);
      this.#abandon();
    }
    const turn = untried ?? this.#waiting[0];
    if (this.#running || !turn) return;
    this.#waiting = this.#waiting.filter((other) => other !== turn);
    this.#running = turn;
    this.#engines
      .load(turn.engine)
      .then((engine) => this.#running === turn && this.#start(turn, engine))
      .catch((error) => this.#running === turn && this.#fail(String(error), false));
  }

  #start(turn: Turn, engine: Engine): void {
    if (this.#worker?.engine !== engine) this.#endWorker();
    this.#worker ??= { thread: this.#listenTo(engine()), engine };
    this.#worker.thread.postMessage(turn.order);
    this.#watchdog = setTimeout(() => this.#fail("it did not answer in time"), SILENCE_LIMIT_MILLISECONDS);
  }

  #listenTo(thread: Worker): Worker {
    thread.onmessage = ({ data }) => this.#receive(data);
    thread.onerror = (event) => {
      // Otherwise it would count as an error of the host page's.
      event.preventDefault();
      this.#fail(event.message || "its worker could not start");
    };
    return thread;
  }

  #receive({ body, isLast }: Reply): void {
    const turn = this.#running;
    if (!turn) return;
    if (isLast) this.#release();
    else turn.isSlow = true;
    turn.listener.onReply(body);
    this.#advance();
  }

  #fail(reason: string, wasLoaded = true): void {
    const turn = this.#running;
    this.#abandon();
    turn?.listener.onFailure(reason, wasLoaded);
    this.#advance();
  }

  /** A busy worker hears no messages, so ending it is the only way to stop it. */
  #abandon(): void {
    this.#endWorker();
    this.#release();
  }

  #endWorker(): void {
    if (this.#worker) Object.assign(this.#worker.thread, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
  }

  #release(): void {
    clearTimeout(this.#watchdog);
    this.#running = undefined;
  }
}
