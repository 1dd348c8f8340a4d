// Elements and axes. Text from a profile only ever becomes a text node.

export const data = JSON.parse(document.getElementById("data").textContent);
export const WIDTH = 1160;
export const ROW = 17;

export const $ = (selector) => document.querySelector(selector);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const most = (values) => values.reduce((one, other) => Math.max(one, other), -Infinity);
export const least = (values) => values.reduce((one, other) => Math.min(one, other), Infinity);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      node.addEventListener(name, value);
    } else {
      node.setAttribute(name, value);
    }
  }
  for (const child of children.flat(3)) {
    node.append(child ?? "");
  }
  return node;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const canvas = (height, ...children) => shape("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img" }, children);

export const label = (x, y, text, kind = "", anchor = "start") =>
  shape("text", { x, y, class: kind, "text-anchor": anchor }, text);

export const box = (x, y, width, height, kind, tip, more = {}) =>
  shape("rect", { x, y, width, height, class: kind, ...more }, shape("title", {}, tip));

export const legend = (entries) =>
  html("p", {}, Object.entries(entries).map(([kind, name]) => html("span", { class: `key ${kind}` }, name)));

export function time(micros) {
  return Math.abs(micros) < 100 ? `${+micros.toFixed(1)} us` : `${(micros / 1000).toFixed(2)} ms`;
}

export function ticks(from, to, count) {
  const rough = (to - from) / count;
  if (!(rough > 0)) {
    return [];
  }
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}

export const tickName = (micros) => `${+(micros / 1000).toFixed(4)} ms`;

// A time axis from a margin on the left to the right edge.
export function axis(from, to, left) {
  const x = (micros) => left + ((micros - from) / (to - from || 1)) * (WIDTH - left - 24);
  const draw = (height) =>
    ticks(from, to, 10).map((tick) => [
      shape("line", { x1: x(tick), x2: x(tick), y1: 16, y2: height }),
      label(x(tick), 11, tickName(tick), "muted", "middle"),
    ]);
  return { from, to, x, draw };
}

export const table = (headers, rows) =>
  html(
    "table",
    {},
    html("thead", {}, html("tr", {}, headers.map((header) => html("th", {}, header)))),
    html("tbody", {}, rows.map(({ cells, ...more }) => html("tr", more, cells.map((cell) => html("td", {}, cell))))),
  );

export function fill(section, note, ...content) {
  if (note !== null) {
    $(`#${section} > p`).textContent = note;
  }
  $(`#${section} > div`).replaceChildren(...content);
}

// Events that overlap go below each other, and those within one pixel are drawn once.
export function strip(events, scale, top, depth, kindOf) {
  const ends = [];
  const reached = [];
  const shapes = [];
  for (const event of events.filter((each) => each.start < scale.to && each.start + each.duration > scale.from)) {
    const free = ends.findIndex((end) => end <= event.start + 0.2);
    const row = Math.min(free < 0 ? ends.length : free, depth - 1);
    ends[row] = Math.max(ends[row] ?? -Infinity, event.start + event.duration);
    const x = scale.x(Math.max(event.start, scale.from));
    const width = Math.max(0.6, scale.x(Math.min(event.start + event.duration, scale.to)) - x - 0.6);
    if (width > 1 || x > (reached[row] ?? 0) || event.chosen) {
      reached[row] = x + 1;
      shapes.push(box(x, top + row * ROW, width, ROW - 2, `${kindOf(event)}${event.chosen ? " chosen" : ""}`, `${event.name}: ${time(event.duration)}`));
      shapes.push(width > 34 ? label(x + 3, top + row * ROW + 11, event.name.slice(0, Math.floor((width - 4) / 6.6))) : null);
    }
  }
  return { shapes, height: ends.length * ROW };
}
