// <quadrinity-playground>: shows its code at once, and a playground from when it is run.

import { fetchFile } from "../fetching";
import { loadApp, site } from "./loading";
import { modelOfFile } from "./models";
import { attachShell, create, runButton } from "./shell";
import { programIn } from "./source";

export const TAG = "quadrinity-playground";

/** The attributes that are also fields of a `#code=` link. */
const FIELDS = ["model", "slots", "view", "step"];
export const OPTIONS = [...FIELDS, "theme", "height", "readonly"];

/** How far outside the viewport an element starts to load. */
const NEAR = "400px";

export class PlaygroundElement extends HTMLElement {
  static observedAttributes = [...OPTIONS, "autorun", "src"];

  readonly #code = create("pre", { className: "listing", tabIndex: 0 });
  readonly #run = runButton(() => this.run());
  readonly #message = create("span", { className: "status", role: "status" });
  readonly #link = create("a", { target: "_blank", rel: "noopener" }, "Open in the playground");
  readonly #stage = create("div", { className: "stage", tabIndex: -1 }, this.#code);
  readonly #bar = create("div", { className: "foot" }, this.#run, this.#message, this.#link);
  readonly #box = create("div", { className: "box" }, this.#stage, this.#bar);
  readonly #followTheme = attachShell(this, this.#box);
  readonly #watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      this.#watcher.disconnect();
      this.#isNear = true;
      this.#schedule();
    },
    { rootMargin: NEAR },
  );

  /** What is on show, with the reader's edits and choices. It outlasts removal from the page. */
  #fields = new URLSearchParams();
  /** The author's program. */
  #start?: string;
  #file?: Promise<string>;
  #isNear = false;
  #wasRun = false;
  #isStale = true;
  /** Counts the updates, so that one which had to wait can tell that it was overtaken. */
  #updates = 0;
  #unmount?: () => void;

  constructor() {
    super();
    // The parser, or a framework, may add the text after the element.
    const changes = { childList: true, characterData: true, subtree: true };
    new MutationObserver(() => this.#schedule()).observe(this, changes);
  }

  /** Does what the Run button does. */
  run(): void {
    if (this.shadowRoot?.activeElement === this.#run) this.#stage.focus({ preventScroll: true });
    this.#wasRun = this.#isNear = this.#isStale = true;
    this.#schedule();
  }

  connectedCallback(): void {
    this.#watcher.observe(this);
    this.#followTheme();
    this.#schedule();
  }

  disconnectedCallback(): void {
    this.#watcher.disconnect();
    this.#schedule();
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "theme") this.#followTheme();
    else if (name === "height") this.#resize(value ?? "");
    else {
      if (name === "src") this.#file = undefined;
      if (FIELDS.includes(name)) this.#choose(name);
      if (name === "src" || name === "model") {
        this.#choose("model");
        if (this.hasAttribute("view")) this.#choose("view");
      }
      this.#isStale ||= name !== "autorun";
      this.#schedule();
    }
  }

  /** Puts the author's choice in place of the reader's. */
  #choose(field: string): void {
    const value =
      this.getAttribute(field) || (field === "model" && modelOfFile(this.getAttribute("src") ?? ""));
    if (value) this.#fields.set(field, value);
    else this.#fields.delete(field);
  }

  #resize(height: string): void {
    const { style, classList } = this.#box;
    style.height = "";
    style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
    classList.toggle("sized", !["", "auto"].includes(style.height));
  }

  /** Several changes in a row make one update, and a move within the page disturbs nothing. */
  #schedule(): void {
    const update = ++this.#updates;
    const isLatest = () => update === this.#updates;
    queueMicrotask(async () => {
      try {
        if (isLatest()) await this.#update(isLatest);
      } catch (error) {
        if (!isLatest()) return;
        this.#wasRun = false;
        this.#showCode(`This example could not start: ${error instanceof Error ? error.message : error}`);
      }
    });
  }

  async #update(isLatest: () => boolean): Promise<void> {
    if (!this.isConnected) return this.#showCode("");
    const src = this.getAttribute("src");
    // The element's own text stands in until the file has come.
    if (!src || this.#start === undefined) this.#setStart(programIn(this));
    this.#showLink();
    this.#wasRun ||= this.hasAttribute("autorun");
    if (!this.#unmount) this.#showCode(this.#wasRun && this.#isNear ? "Loading…" : "");
    if (!this.#isNear) return;

    if (src) {
      this.#file ??= fetchFile(src).then((response) => response.text());
      const text = await this.#file.catch((error) => {
        if (isLatest()) this.#file = undefined;
        throw error;
      });
      if (!isLatest()) return;
      this.#setStart(text);
    }
    if (this.#wasRun) this.#run.hidden = true;
    const app = await loadApp();
    await app.prepare(this.#fields.get("model"));
    if (!isLatest() || !this.#wasRun || !this.#isStale) return;

    this.#showCode("");
    let asked = this.#fields.get("view") === this.getAttribute("view") && this.getAttribute("view");
    this.#unmount = app.mount(this.#stage, this.#fields, this.hasAttribute("readonly"), {
      start: this.#start ?? "",
      changed: (fields) => {
        // Between a change of attribute and its update, the old playground has no say.
        if (this.#isStale) return;
        // The playground opens on a model's first view in place of one that the model lacks.
        if (asked && asked !== fields.view) {
          this.#message.textContent = `The model “${fields.model}” has no view “${asked}”.`;
        }
        asked = false;
        this.#fields = new URLSearchParams(fields);
        this.#showLink();
      },
      ended: (detail) =>
        this.dispatchEvent(new CustomEvent("quadrinity-run", { detail, bubbles: true, composed: true })),
    });
    this.#isStale = false;
    this.#code.hidden = this.#run.hidden = true;
  }

  #setStart(program: string): void {
    if (program === this.#start) return;
    this.#code.textContent = this.#start = program;
    this.#fields = new URLSearchParams({ code: program });
    for (const field of FIELDS) this.#choose(field);
    this.#isStale = true;
    this.#showLink();
  }

  #showCode(message: string): void {
    this.#unmount?.();
    this.#unmount = undefined;
    this.#isStale = true;
    this.#code.textContent = this.#fields.get("code");
    this.#code.hidden = this.#run.hidden = false;
    this.#message.textContent = message;
  }

  #showLink(): void {
    this.#link.hidden = !site;
    // In a link, a plus sign is itself.
    this.#link.href = `${site}index.html#${this.#fields.toString().replaceAll("+", "%20")}`;
  }
}
