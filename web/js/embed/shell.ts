// What an element and an upgraded block's button have in common: a shadow root, its styles and its theme.

import styles from "../../../static/embed/shell.css" with { type: "text" };

// A constructed sheet is parsed once, and no Content-Security-Policy forbids it.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function runButton(onclick: () => void): HTMLButtonElement {
  return create("button", { type: "button", className: "run", onclick }, "Run");
}

/**
 * Gives `host` a shadow root that shows `content`, and returns what brings the theme up to date.
 *
 * Sites switch themes in many ways, but a dark one always has light text. So the probe inherits
 * the host's text colour, and its transition says when that has changed.
 */
export function attachShell(host: HTMLElement, content: HTMLElement): () => void {
  const probe = create("i", { className: "probe" });
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(probe, content);
  content.classList.add("embed");

  function followTheme() {
    const [red = 0, green = 0, blue = 0] =
      getComputedStyle(probe).backgroundColor.match(/[\d.]+(e-\d+)?/g) ?? [];
    const theme = host.getAttribute("theme");
    const isDark = theme === "dark" || (theme !== "light" && 0.3 * +red + 0.59 * +green + 0.11 * +blue > 0.5);
    content.classList.toggle("qd-dark", isDark);
  }
  probe.ontransitionend = followTheme;
  // Nothing makes a transition while it is hidden. Being shown changes its size.
  new ResizeObserver(followTheme).observe(probe);
  return followTheme;
}
