// Stands in for CodeMirror and for workers, and records what is asked of them.

class FakeLine {
  isClosed = false;

  constructor(host, onReply, onFailure) {
    Object.assign(this, { host, onReply, onFailure });
  }

  send(_engine, _job, request) {
    const text = new TextDecoder().decode(request);
    if (text.includes("# trap")) setTimeout(() => this.onFailure("unreachable", true));
    else if (!text.includes("# hang"))
      setTimeout(() => this.isClosed || this.host.answer(request, this.onReply));
  }

  close() {
    this.isClosed = true;
  }
}

export class FakeHost {
  lines = [];
  marked = { underlined: "", highlighted: "", selected: "" };

  constructor(answer) {
    this.answer = answer;
  }

  connect(onReply, onFailure) {
    this.lines.push(new FakeLine(this, onReply, onFailure));
    return this.lines.at(-1);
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
    return this.lines.map((line) => (line.isClosed ? "x" : "o")).join("");
  }
}
