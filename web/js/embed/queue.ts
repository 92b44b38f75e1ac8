// One worker for all the elements of a page. Each gets a stand-in, which web/src/runner.rs takes for its own.

/** As in runner.rs, but counted from when a request gets its turn. */
const SILENCE_LIMIT_MILLISECONDS = 30_000;

interface Job {
  client: EventTarget;
  request: unknown;
  /** Whether it has had its unfinished report, and may now run for many seconds. */
  isSlow: boolean;
}

/**
 * A slow program gives way to any that has not been tried, and starts again afterwards. Runs are
 * deterministic, so that costs only time, and a runaway delays the others by no more than its preview.
 */
export class WorkerQueue {
  readonly #startWorker: () => Worker;
  #worker?: Worker;
  #waiting: Job[] = [];
  #running?: Job;
  #watchdog?: ReturnType<typeof setTimeout>;

  constructor(startWorker: () => Worker) {
    this.#startWorker = startWorker;
  }

  connect() {
    const client = new EventTarget();
    return Object.assign(client, {
      postMessage: (request: unknown) => {
        this.#waiting.push({ client, request, isSlow: false });
        this.#advance();
      },
      terminate: () => {
        this.#waiting = this.#waiting.filter((job) => job.client !== client);
        if (this.#running?.client === client) this.#endWorker();
        // Others may be leaving too, as when a single-page site turns the page.
        setTimeout(() => this.#advance());
      },
    });
  }

  #advance(): void {
    const untried = this.#waiting.find((job) => !job.isSlow);
    if (untried && this.#running?.isSlow) {
      this.#waiting.push(this.#running);
      this.#endWorker();
    }
    const job = untried ?? this.#waiting[0];
    if (this.#running || !job) return;
    this.#waiting = this.#waiting.filter((other) => other !== job);
    this.#running = job;
    this.#watchdog = setTimeout(() => this.#fail("it did not answer in time"), SILENCE_LIMIT_MILLISECONDS);
    try {
      this.#worker ??= this.#openWorker();
      this.#worker.postMessage(job.request);
    } catch (error) {
      this.#fail(String(error));
    }
  }

  #openWorker(): Worker {
    const worker = this.#startWorker();
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      // Otherwise it would count as an error of the host page's.
      event.preventDefault();
      this.#fail(event.message || "it could not be loaded");
    };
    return worker;
  }

  #receive(report: { status?: string }): void {
    const job = this.#running;
    if (!job) return;
    if (report.status) this.#release();
    else job.isSlow = true;
    job.client.dispatchEvent(new MessageEvent("message", { data: report }));
    this.#advance();
  }

  #fail(message: string): void {
    const job = this.#running;
    this.#endWorker();
    job?.client.dispatchEvent(new ErrorEvent("error", { message }));
    this.#advance();
  }

  /** A busy worker hears no messages, so this is the only way to stop it. */
  #endWorker(): void {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    this.#release();
  }

  #release(): void {
    clearTimeout(this.#watchdog);
    this.#running = undefined;
  }
}
