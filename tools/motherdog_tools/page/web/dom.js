// Small helpers for building the page. Strings always go in as text, never as markup.
import { bundle } from "bundle.js";
import { dropJobs } from "clock.js";
import { settle } from "settle.js";

const STORY_LINES = 20;
const urls = new Map();
const untold = [];

/** `make("button.round", { "aria-label": "Play", "--size": 2, onclick }, ...children)` */
export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return set(element, properties);
}

export function set(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  return element;
}

export function pictureUrl(name) {
  if (!urls.has(name)) {
    const svg = new Blob([bundle.pictures[name]], { type: "image/svg+xml" });
    urls.set(name, URL.createObjectURL(svg));
  }
  return urls.get(name);
}

export const picture = (name, classes = "", alt = "") =>
  make(`img${classes}`, { src: pictureUrl(name), alt, draggable: false });

export function icon(name, ...classes) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.append(set(use, { href: `#${name}` }));
  return set(svg, { class: ["icon", ...classes].join(" "), "aria-hidden": true });
}

export const iconButton = (name, label, onclick, classes = "") =>
  make(`button.round${classes}`, { "aria-label": label, title: label, onclick }, icon(name));

/** Takes the place of the screen before, and of everything that it was waiting for. */
export function show(name, title, ...children) {
  dropJobs();
  settle();
  untold.length = 0;
  const heading = make("h1.unseen", { tabindex: -1 }, title);
  const screen = make(`.screen.${name}`, { tabindex: -1 }, heading, ...children);
  document.querySelector("main").replaceChildren(screen);
  heading.focus();
  return screen;
}

export function openDialog(dialog) {
  if (dialog.open) return;
  dialog.showModal();
  settle();
}
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("submit", () => settle());
  dialog.addEventListener("close", () => untold.splice(0).forEach(tell));
}

/** Tells a screen reader what the pictures have just shown. It hears nothing behind a dialog. */
export function tell(text) {
  if (document.querySelector("dialog[open]")) return void untold.push(text);
  const story = document.getElementById("story");
  story.append(make("p", {}, text));
  if (story.childElementCount > STORY_LINES) story.firstElementChild.remove();
}
