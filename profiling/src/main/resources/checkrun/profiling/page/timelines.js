// The views of events in time.
import { axis, box, canvas, data, fill, label, least, legend, most, ROW, strip, time } from "../html/drawing.js";
import { culprits, rankName } from "./job.js";

const DEPTH = 5;
const LEFT = 104;

// A rank whose timeline the page lacks still has its communication.
function eventsOf(rank) {
  const timeline = data.timelines[rank];
  if (timeline) {
    return timeline.events.map(([lane, name, start, duration]) => ({ lane: data.lanes[lane], name: timeline.names[name], start, duration }));
  }
  return data.operators
    .flatMap((operator) => operator.parts.filter((part) => part[0] === rank).map((part) => ({ lane: "communication", name: operator.name, start: part[1], duration: part[2] })))
    .sort((one, other) => one.start - other.start);
}

// The rank that came last to the operator, and one that waited.
function pairOf(state, operator) {
  const parts = [...operator.parts].sort((one, other) => one[2] - other[2]);
  const named = (rank) => parts.find((part) => part[0] === rank);
  if (named(state.peer) && named(state.rank)) {
    return [...new Set([named(state.rank), named(state.peer)])];
  }
  return [...new Set([parts[0], parts.at(-1)])];
}

export function windowAround(state) {
  const operator = data.operators[state.operator];
  const longest = operator ? Math.max(10, most(pairOf(state, operator).map((part) => part[2]))) : 1;
  return { from: -3.5 * longest, to: 0.3 * longest };
}

// Time 0 is the operator's end, which is one moment for both.
export function timelines(state) {
  const operator = data.operators[state.operator];
  const note = document.querySelector("#timelines > p > span");
  if (!operator) {
    note.textContent = "There is no operator to show them around.";
    fill("timelines", null);
    return;
  }
  const scale = axis(state.window.from, state.window.to, LEFT);
  const pair = pairOf(state, operator);
  const shapes = [];
  let top = 22;
  for (const [rank, start, duration] of pair) {
    const zero = start + duration;
    const events = eventsOf(rank).map((event) => ({ ...event, start: event.start - zero, chosen: event.name === operator.name && event.start === start }));
    const role = pair.length < 2 ? "" : rank === pair[0][0] ? ", came last" : ", waited";
    shapes.push(label(0, top + 12, `${rankName(rank)}${role}: ${time(duration)} in the operator`, `title ${culprits.has(rank) ? "culprit" : ""}`));
    top += 20;
    const first = top;
    for (const lane of data.lanes) {
      const drawn = strip(events.filter((event) => event.lane === lane), scale, top, DEPTH, () => lane);
      if (drawn.height > 0) {
        shapes.push(label(LEFT - 6, top + 11, lane, "muted", "end"), drawn.shapes);
        top += drawn.height + 2;
      }
    }
    const whole = data.timelines[rank]?.whole;
    for (const [from, to] of whole ? [[scale.from, Math.min(scale.to, whole[0] - zero)], [Math.max(scale.from, whole[1] - zero), scale.to]] : []) {
      shapes.push(to > from ? box(scale.x(from), first, scale.x(to) - scale.x(from), Math.max(ROW, top - first), "unread", "The page holds no events here") : null);
    }
    top += 12;
  }
  const partial = pair.some(([rank, start]) => {
    const timeline = data.timelines[rank];
    return !timeline || (timeline.whole && (start < timeline.whole[0] || start > timeline.whole[1]));
  });
  note.textContent = `Around ${operator.name}, which ends at 0.${partial ? " The page lacks these ranks' kernels here; for them, analyse again with --operator and this name." : ""}`;
  fill("timelines", null, canvas(top, scale.draw(top), shapes));
}

export function pipeline(state) {
  const stages = data.pipeline.filter((rank) => data.timelines[rank]?.steps[state.step].length > 0);
  if (data.pipeline.length < 2 || stages.length === 0) {
    fill("pipeline", "The profiles show no pipeline of two or more stages.");
    return;
  }
  const windows = stages.map((rank) => data.timelines[rank].steps[state.step]);
  const origin = least(windows.map((each) => each[0]));
  const scale = axis(0, most(windows.map((each) => each[1])) - origin, LEFT);
  const shapes = [];
  let top = 22;
  let marked = false;
  for (const rank of stages) {
    const events = eventsOf(rank).map((event) => ({ ...event, start: event.start - origin }));
    const passes = events.filter((event) => event.lane === "pass");
    marked ||= passes.length > 0;
    const work = passes.length > 0
      ? strip(passes, scale, top, 1, (event) => (/forward/i.test(event.name) ? "forward" : "backward"))
      : strip(events.filter((event) => event.lane === "compute"), scale, top, 1, () => "compute");
    const sending = strip(events.filter((event) => event.lane === "communication" && /send|rec(eive|v)/i.test(event.name)), scale, top + ROW, 1, () => "communication");
    shapes.push(label(LEFT - 6, top + 11, `stage ${data.pipeline.indexOf(rank)}, rank ${rank}`, culprits.has(rank) ? "culprit" : "", "end"), work.shapes, sending.shapes);
    top += 2 * ROW + 8;
  }
  fill(
    "pipeline",
    `One rank of each stage.${marked ? "" : " With ranges named forward and backward in the code, it would show the passes."}`,
    canvas(top, scale.draw(top), shapes),
    legend({ ...(marked ? { forward: "forward", backward: "backward" } : { compute: "compute" }), communication: "sending or receiving" }),
  );
}
