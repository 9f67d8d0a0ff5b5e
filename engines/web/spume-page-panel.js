// A control for each parameter that the artist chose. The graph's words only ever become text.

/** @import { Parameter, Player } from "./spume.js" */

/**
 * Some inputs, and how to make them show a value.
 * @typedef {{parts: HTMLElement[], show: (numbers: number[]) => void}} Control
 * @typedef {(edit: (numbers: number[]) => number[]) => void} Change
 */

/** A slider has between this many steps and ten times as many. */
const FEWEST_STEPS = 100;
/** A colour picker's own rounding shows in about this many digits. */
const COLOR_DIGITS = 4;
const AXES = { vec2: ["X", "Z"], vec3: ["X", "Y", "Z"] };

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** IEC 61966-2-1. @param {number} linear */
const toSrgb = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
/** @param {number} encoded */
const toLinear = (encoded) => (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);

/** @type {(change: Change) => Control} */
function colorControl(change) {
  const input = element("input", { type: "color" });
  const channel = (/** @type {number} */ at) =>
    Number(toLinear(parseInt(input.value.slice(at, at + 2), 16) / 255).toPrecision(COLOR_DIGITS));
  input.oninput = () => change(([, , , alpha]) => [channel(1), channel(3), channel(5), alpha]);
  const digits = (/** @type {number} */ linear) =>
    Math.round(255 * toSrgb(Math.min(Math.max(linear, 0), 1)))
      .toString(16)
      .padStart(2, "0");
  return { parts: [input], show: (numbers) => (input.value = `#${numbers.slice(0, 3).map(digits).join("")}`) };
}

/** @type {(change: Change) => Control} */
function switchControl(change) {
  const input = element("input", { type: "checkbox", oninput: () => change(() => [Number(input.checked)]) });
  return { parts: [input], show: ([number]) => (input.checked = number !== 0) };
}

/** @type {(parameter: Parameter, change: Change) => Control} */
function choiceControl({ choices }, change) {
  const options = choices.map((choice) => element("option", {}, String(choice)));
  const select = element("select", { oninput: () => change(() => [Number(select.value)]) }, ...options);
  return { parts: [select], show: ([number]) => (select.value = String(number)) };
}

/** @type {(parameter: Parameter, axis: number, axisName: string, change: Change) => Control} */
function numberControl({ name, kind, range, unit }, axis, axisName, change) {
  const ariaLabel = `${name} ${axisName}`.trim();
  const field = element("input", { type: "number", step: kind === "int" ? "1" : "any", ariaLabel });
  const inputs = [field];
  const take = (/** @type {HTMLInputElement} */ input) => change((numbers) => numbers.with(axis, input.valueAsNumber));
  field.onchange = () => take(field);
  if (range && range[1] > range[0]) {
    const step = kind === "int" ? "1" : `1e${Math.floor(Math.log10((range[1] - range[0]) / FEWEST_STEPS))}`;
    const slider = element("input", { type: "range", min: String(range[0]), max: String(range[1]), step, ariaLabel });
    slider.oninput = () => take(slider);
    inputs.push(slider);
  }
  return {
    parts: [element("span", { className: "amount" }, axisName, field, ` ${unit}`), ...inputs.slice(1)],
    show: (numbers) => inputs.forEach((input) => (input.value = String(numbers[axis]))),
  };
}

/** @type {(parameter: Parameter, change: Change) => Control[]} */
function controlsFor(parameter, change) {
  const { kind, choices } = parameter;
  if (kind === "color") return [colorControl(change)];
  if (kind === "bool") return [switchControl(change)];
  if (kind === "vec2" || kind === "vec3")
    return AXES[kind].map((name, axis) => numberControl(parameter, axis, name, change));
  return [choices.length > 0 ? choiceControl(parameter, change) : numberControl(parameter, 0, "", change)];
}

/**
 * Fills the panel, and returns what makes it show the player's present values.
 * @param {HTMLElement} panel
 * @param {Player} player
 * @param {(name: string, numbers: number[]) => void} set
 */
export function fillPanel(panel, player, set) {
  const chosen = player.parameters.filter((parameter) => parameter.isChosen);
  /** @type {(() => void)[]} */
  const refreshers = [];
  // Those with no group come first, or they would seem to belong to the heading above.
  for (const group of new Set(["", ...chosen.map((parameter) => parameter.group)])) {
    if (group) panel.append(element("h2", {}, group));
    for (const parameter of chosen.filter((it) => it.group === group)) {
      const refresh = () => controls.forEach((control) => control.show(player.get(parameter.name)));
      const controls = controlsFor(parameter, (edit) => {
        set(parameter.name, edit(player.get(parameter.name)));
        refresh();
      });
      const label = element(
        "label",
        { htmlFor: `parameter-${refreshers.push(refresh)}` },
        parameter.name.replaceAll("_", " "),
      );
      const parts = controls.flatMap((control) => control.parts);
      const row = element(
        "div",
        { className: "control", title: parameter.doc },
        label,
        ...parts,
        element("small", {}, parameter.doc),
      );
      row.querySelector("input, select")?.setAttribute("id", label.htmlFor);
      panel.append(row);
    }
  }
  const refreshAll = () => refreshers.forEach((refresh) => refresh());
  refreshAll();
  return refreshAll;
}
