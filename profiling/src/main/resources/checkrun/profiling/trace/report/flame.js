// The flame graph, drawn from the top down. A click on a frame widens it.
import { box, canvas, data, html, label, ROW, time, WIDTH } from "../../html/drawing.js";

function tree(subjects, measure) {
  const root = { name: "all", value: 0, children: new Map() };
  for (const subject of subjects) {
    for (const stack of subject.stacks.filter((each) => each[measure] > 0)) {
      let node = root;
      node.value += stack[measure];
      for (const name of [...(subjects.length > 1 ? [data.labels[subject.identity.id]] : []), stack.thread, ...stack.frames]) {
        if (!node.children.has(name)) {
          node.children.set(name, { name, value: 0, children: new Map() });
        }
        node = node.children.get(name);
        node.value += stack[measure];
      }
    }
  }
  return root;
}

export function flame(subjects) {
  const trees = { cpu: tree(subjects, "cpu"), wall: tree(subjects, "wall") };
  if (trees.cpu.value + trees.wall.value === 0) {
    return null;
  }
  const area = html("div", { class: "scroll" });
  const draw = (path) => {
    const shapes = [];
    let rows = 0;
    const frame = (trail, x, width) => {
      const node = trail.at(-1);
      const y = (trail.length - 1) * ROW;
      rows = Math.max(rows, trail.length);
      // The job's own files have no package, or lie outside the libraries that Python knows.
      const kind = /\((torch|numpy|multiprocessing|concurrent|importlib|threading|queue|<)/.test(node.name) || !node.name.includes(".py") ? "other" : "own";
      const tip = `${node.name}: ${time(node.value / 1000)}, ${((100 * node.value) / trail[0].value).toFixed(1)}%`;
      shapes.push(box(x, y, Math.max(0.5, width - 0.5), ROW - 1, `${kind} pick`, tip, { click: () => draw(trail) }));
      shapes.push(width > 30 ? label(x + 3, y + 12, node.name.slice(0, Math.floor((width - 4) / 6.4))) : null);
    };
    const below = (trail, left, width) => {
      let x = left;
      for (const child of [...trail.at(-1).children.values()].sort((one, other) => other.value - one.value)) {
        const own = (width * child.value) / trail.at(-1).value;
        if (own >= 1) {
          frame([...trail, child], x, own);
          below([...trail, child], x, own);
        }
        x += own;
      }
    };
    for (let depth = 1; depth <= path.length; depth++) {
      frame(path.slice(0, depth), 0, WIDTH);
    }
    below(path, 0, WIDTH);
    area.replaceChildren(canvas(rows * ROW, shapes));
  };
  const measures = [["cpu", "running"], ["wall", "running or waiting"]].filter(([measure]) => trees[measure].value > 0);
  const choice = html("select", { id: "measure", change: () => draw([trees[choice.value]]) }, measures.map(([value, text]) => html("option", { value }, text)));
  draw([trees[choice.value]]);
  return [html("p", {}, html("label", {}, "Time spent ", choice)), area];
}
