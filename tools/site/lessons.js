// Prints static/lessons/ as the JSON that the page fetches. `Catalogue` in lessons/ is its type.

import { readdirSync, readFileSync } from "node:fs";
import { marked } from "marked";
import { parse } from "yaml";

const ROOT = new URL("../../static/lessons/", import.meta.url);
const LESSON = /^---\n(?<settings>.*?\n)---\n(?<prose>.*?)^## Exercise\n(?<exercise>.*)/ms;

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, ROOT), "utf8").replaceAll("\r\n", "\n");

/** @param {string} markdown */
const toHtml = (markdown) => marked(markdown, { async: false });

/** @param {string} folder */
function lesson(folder) {
  const { settings, prose, exercise } = LESSON.exec(read(`${folder}/lesson.md`))?.groups ?? {};
  if (!settings || !prose || !exercise) {
    throw new Error(`${folder}/lesson.md needs front matter, prose and an "## Exercise"`);
  }
  const files = readdirSync(new URL(folder, ROOT)).filter((file) => !/\.(out|err)$/.test(file));
  /** @param {string} name */
  const program = (name) => read(`${folder}/${files.find((file) => file.startsWith(`${name}.`)) ?? name}`);
  // In this schema every value is text, so that `expect: True` keeps its spelling.
  const { hint, checks, ...rest } = parse(settings, { schema: "failsafe" });
  return {
    ...rest,
    slug: folder.replace(/^\d+-/, ""),
    prose: toHtml(prose),
    exercise: toHtml(exercise),
    hint: toHtml(hint),
    start: program("start"),
    solution: program("solution"),
    checks: checks.map((/** @type {Record<string, string>} */ { goal, expect, ...probe }) => ({
      goal,
      expect,
      probe,
    })),
  };
}

/** The title and text under each heading that starts with `mark`. @param {string} text @param {string} mark */
function sections(text, mark) {
  const parts = text.split(new RegExp(`^${mark} `, "m")).slice(1);
  return parts.map((part) => ({ title: part.split("\n", 1).join(), body: part.replace(/.*/, "") }));
}

const folders = readdirSync(ROOT).filter((name) => /^\d+-/.test(name));
const lessons = folders.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).map(lesson);
const glossary = sections(read("glossary.md"), "#").flatMap((topic) =>
  sections(topic.body, "##").map(({ title, body }) => ({
    topic: topic.title,
    name: title,
    meaning: toHtml(body),
  })),
);
console.log(JSON.stringify({ lessons, glossary }));
