// Stands in for CodeMirror and for workers, and records what is asked of them.

class FakeWorker extends EventTarget {
  terminated = false;

  constructor(host) {
    super();
    this.host = host;
  }

  postMessage(request) {
    const send = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
    if (request.program.source.includes("# trap")) {
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "unreachable" })));
    } else if (!request.program.source.includes("# hang")) {
      setTimeout(() => this.terminated || this.host.answer(request, send));
    }
  }

  terminate() {
    this.terminated = true;
  }
}

export class FakeHost {
  workers = [];
  marked = { underlined: "", highlighted: "", selected: "" };

  constructor(answer) {
    this.answer = answer;
  }

  startWorker() {
    this.workers.push(new FakeWorker(this));
    return this.workers.at(-1);
  }

  createEditor(_parent, onChange) {
    let text = "";
    const mark = (name) => (from, to) => {
      this.marked[name] = text.slice(from, to);
    };
    return {
      text: () => text,
      load(loaded) {
        text = loaded;
      },
      setModel() {},
      replaceText(replacement) {
        text = replacement;
        onChange(text);
      },
      underline: ([first]) => mark("underlined")(first?.from ?? 0, first?.to ?? 0),
      highlight: mark("highlighted"),
      select: mark("selected"),
      reveal() {},
      destroy() {},
    };
  }

  markedText(name) {
    return this.marked[name];
  }

  /** One letter for each worker that was started: `x` if it was ended, `o` if it lives. */
  workerStates() {
    return this.workers.map((worker) => (worker.terminated ? "x" : "o")).join("");
  }
}
