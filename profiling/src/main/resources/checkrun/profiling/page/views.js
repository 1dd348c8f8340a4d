// The views of sums. Each takes what is chosen, and a function that chooses something else.
import { axis, box, canvas, data, fill, html, label, least, legend, most, shape, sum, table, tickName, ticks, time, WIDTH } from "../html/drawing.js";
import { culprits, rankName } from "./job.js";

const PARTS = { compute: "compute", overlap: "compute and communication", communication: "communication alone", free: "free" };
const ROWS = 500;

export const spread = (operator) => most(operator.parts.map((part) => part[2])) - least(operator.parts.map((part) => part[2]));

const inStep = (findings, state) => findings.filter((each) => each.steps.length === 0 || each.steps.map(String).includes(data.steps[state.step]));

export function overview(state, choose) {
  const members = new Set(data.groups[state.group]?.ranks);
  const shown = data.ranks
    .filter((rank) => rank.times[state.step].length > 0 && (!state.onlyGroup || members.has(rank.id)))
    .sort((one, other) => one.stage - other.stage || one.id - other.id);
  const top = most(shown.map((rank) => sum(rank.times[state.step]))) || 1;
  const slot = Math.min(130, (WIDTH - 70) / shown.length);
  const y = (micros) => 220 - (micros / top) * 196;
  const every = Math.ceil(34 / slot);
  const staged = shown.some((rank) => rank.stage > 0);
  const slow = new Set(inStep(data.verdict.slow_ranks, state).map((each) => each.rank));
  const bars = shown.map((rank, place) => {
    const x = 64 + place * slot;
    const times = rank.times[state.step];
    const tip = `${rankName(rank.id)}\n${Object.values(PARTS).map((name, part) => `${name}: ${time(times[part])}`).join("\n")}`;
    const stack = Object.keys(PARTS).map((kind, part) => {
      const height = Math.max(0, 220 - y(times[part]));
      return box(x, y(sum(times.slice(0, part + 1))), slot > 5 ? slot * 0.8 : slot, height, kind, tip);
    });
    const middle = x + slot * 0.4;
    return [
      shape("g", { class: "pick", "data-rank": rank.id, click: () => choose({ rank: rank.id }) }, stack),
      place % every === 0 ? label(middle, 234, rank.id, "muted", "middle") : null,
      slow.has(rank.id) ? label(middle, 248, slot > 40 ? "▲ slow" : "▲", "culprit", "middle") : null,
      staged && rank.stage !== shown[place - 1]?.stage ? label(x, 14, `stage ${rank.stage}`) : null,
    ];
  });
  const scale = ticks(0, top, 5).map((tick) => [
    shape("line", { x1: 60, x2: WIDTH, y1: y(tick), y2: y(tick) }),
    label(56, y(tick) + 4, tickName(tick), "muted", "end"),
  ]);
  fill("overview", null, canvas(252, scale, label(56, 234, "rank", "muted", "end"), bars), legend(PARTS));
}

export function groupRanks(state, choose) {
  const totals = [...(data.groups[state.group]?.totals[state.step] ?? [])].sort((one, other) => one[1] - other[1]);
  const rows = totals.map(([rank, total, count]) => ({
    cells: [rankName(rank), time(total), count],
    class: `${rank === state.rank ? "chosen" : ""} ${culprits.has(rank) ? "culprit" : ""}`,
    click: () => choose({ rank }),
  }));
  fill("ranks", null, rows.length > 0 ? table(["rank", "communication", "operators"], rows) : "No communication in this group and step.");
}

export function rankOperators(state, choose) {
  const own = data.operators
    .map((operator, index) => ({ operator, index, part: operator.step === state.step && operator.parts.find((part) => part[0] === state.rank) }))
    .filter((each) => each.part)
    .map((each) => ({ ...each, waited: most(each.operator.parts.map((part) => part[2])) - each.part[2] }))
    .sort((one, other) => (state.order === "time" ? other.part[2] - one.part[2] : other.waited - one.waited));
  const rows = own.slice(0, ROWS).map(({ operator, index, part, waited }) => ({
    cells: [operator.name, time(part[2]), time(waited)],
    class: index === state.operator ? "chosen" : "",
    title: data.groups[operator.group].name,
    click: () => choose({ operator: index }),
  }));
  const header = (order, name) => html("span", { class: "pick", id: `by-${order}`, click: () => choose({ order }) }, name, state.order === order ? " ▼" : "");
  const cut = own.length > ROWS || data.operators.length < data.operatorCount;
  fill(
    "operators",
    `Those of ${rankName(state.rank)}, in all its groups.${cut ? ` The page holds the ${data.operators.length} of the job's ${data.operatorCount} with the longest waits, and lists up to ${ROWS}.` : ""}`,
    table(["operator", header("time", "its time"), header("waited", "others waited longer by")], rows),
  );
}

export function across(state, choose) {
  const operator = data.operators[state.operator];
  if (!operator) {
    fill("across", "No communication operator was captured in this step.");
    return;
  }
  const parts = [...operator.parts].sort((one, other) => one[2] - other[2]);
  const end = most(parts.map((part) => part[2]));
  const scale = axis(0, end, 250);
  const height = 22 + parts.length * 18;
  const rows = parts.map(([rank, , duration], row) => [
    label(244, 33 + row * 18, `${rankName(rank).slice(0, 22)}: ${time(duration)}`, culprits.has(rank) ? "culprit" : "", "end"),
    box(scale.x(end - duration), 22 + row * 18, Math.max(1, scale.x(duration) - scale.x(0)), 14, "communication pick", rankName(rank), { click: () => choose({ rank }) }),
  ]);
  fill("across", `${operator.name} (${data.groups[operator.group].name}). The bars end together, so the shortest came last.`, canvas(height, scale.draw(height), rows));
}

export function matrix(state) {
  const links = data.links.filter((link) => link[0] === state.step && link[1] === state.group);
  if (links.length === 0) {
    fill("matrix", data.links.length > 0 ? "No link of this group was timed in this step." : "The profiles time no single links. Ascend's do from Level1 up.");
    return;
  }
  const ends = [...new Set(links.flatMap((link) => [link[2], link[3]]))].sort((one, other) => one - other);
  const places = new Map(ends.map((rank, place) => [rank, place]));
  const cell = Math.min(56, (WIDTH - 50) / ends.length);
  const at = (rank) => 44 + places.get(rank) * cell;
  const fastest = most(links.map((link) => link[6]));
  const weak = new Set(inStep(data.verdict.slow_links, state).flatMap((each) => each.links.map((link) => `${link.src}-${link.dst}`)));
  const cells = links.map(([, , from, to, transport, megabytes, bandwidth]) => {
    const slow = weak.has(`${from}-${to}`);
    const side = Math.max(cell - 2, slow ? 6 : 1.5);
    const tip = `${from} to ${to}, ${transport}: ${megabytes} MB at ${bandwidth} GB/s${slow ? ", slow" : ""}`;
    return [
      box(at(to), at(from) - 24, side, side, slow ? "weak" : "link", tip, { opacity: slow ? 1 : 0.3 + (0.7 * bandwidth) / fastest }),
      cell > 30 ? label(at(to) + cell / 2 - 1, at(from) - 21 + cell / 2, bandwidth.toFixed(1), "", "middle") : null,
    ];
  });
  const names = ends
    .filter((_, place) => place % Math.ceil(30 / cell) === 0)
    .map((rank) => [label(at(rank) + cell / 2, 13, rank, "muted", "middle"), label(38, at(rank) - 21 + cell / 2, rank, "muted", "end")]);
  const size = 50 + ends.length * cell;
  fill(
    "matrix",
    `GB/s from each row's rank to each column's, in ${data.groups[state.group].name}. Red links are slow.${data.links.length < data.linkCount ? ` The page holds the job's slowest ${data.links.length} links.` : ""}`,
    shape("svg", { viewBox: `0 0 ${size} ${size - 24}`, width: size, role: "img" }, box(44, 20, size - 52, size - 52, "blank", "No link"), names, cells),
  );
}
