// The set-up screen's settings: a labelled field for each, wherever the build has a place for it.
import { bundle } from "bundle.js";
import { board, build, changes } from "choices.js";
import { make, set } from "dom.js";

const LONGEST_VALUE = 12;

const { fields } = bundle.setup;
const labelOf = (key) => fields.find((field) => field.key === key).label;

/** Takes [value, name] pairs. A list that is right already is left alone, as it may be open. */
export function offer(select, options, chosen) {
  if (select.dataset.options !== String(options)) {
    select.dataset.options = options;
    select.replaceChildren(...options.map(([value, name]) => make("option", { value }, name)));
  }
  select.value = chosen;
}

function row({ key, label, hint, range }) {
  const id = `setup-${key}`;
  const typed = { maxlength: LONGEST_VALUE, inputmode: "decimal", autocomplete: "off" };
  const control = range ? make("input", typed) : make("select");
  return make(
    ".field",
    {},
    make("label", { for: id }, label),
    set(control, { id, name: key, "aria-describedby": `${id}-hint ${id}-problem` }),
    make("p.hint", { id: `${id}-hint` }, range && `From ${range}. `, hint),
    make("p.problem", { id: `${id}-problem`, role: "alert" }),
  );
}
const rows = new Map(fields.map((field) => [field, row(field)]));

/** Puts each field into the element that `part` gives for its place. */
export function placeFields(part) {
  for (const [{ key }, element] of rows) part(`place-${build().places[key]}`).append(element);
}

function problem({ key, range }, { refused, clashes }) {
  if (refused.includes(key) && range) return `Type a number from ${range}.`;
  if (refused.includes(key)) return "Choose from the list.";
  if (!clashes[key]) return "";
  return `“${labelOf(clashes[key])}” uses the same pin. Choose a free pin for one of them.`;
}

/** Shows each value, and what the firmware has against it. */
export function fillFields(verdict) {
  const values = { ...build().values, ...changes() };
  for (const [field, element] of rows) {
    const [, control, , complaint] = element.children;
    if (!field.range) offer(control, board().choices[field.key], values[field.key]);
    else if (control.value !== values[field.key]) control.value = values[field.key];
    const words = problem(field, verdict);
    if (complaint.textContent !== words) complaint.textContent = words;
    set(control, { "aria-invalid": Boolean(words) });
    if (words) unfold(control);
  }
}

export function unfold(element) {
  for (let fold = element; (fold = fold.parentElement.closest("details")); ) fold.open = true;
}
