// What is chosen, and the controls that change it.
import { $, data, html, time } from "../html/drawing.js";
import { rankName } from "./job.js";
import { pipeline, timelines, windowAround } from "./timelines.js";
import { across, groupRanks, matrix, overview, rankOperators, spread } from "./views.js";

const state = { step: 0, group: 0, rank: data.ranks[0].id, operator: -1, peer: null, order: "waited", onlyGroup: false };

function operatorsHere() {
  return data.operators
    .map((operator, index) => ({ operator, index }))
    .filter(({ operator }) => operator.step === state.step && operator.group === state.group)
    .map((each) => ({ ...each, spread: spread(each.operator) }))
    .sort((one, other) => other.spread - one.spread);
}

// The other choices follow the one that was made, so that the views always fit together.
function choose(change) {
  const before = state.operator;
  Object.assign(state, change);
  const members = () => data.groups[state.group]?.ranks ?? [state.rank];
  const operator = "operator" in change && data.operators[change.operator];
  if (operator) {
    Object.assign(state, { step: Math.max(0, operator.step), group: operator.group });
  } else if ("rank" in change && !members().includes(state.rank)) {
    const role = (group) => group.name.split(/,? ?ranks? /)[0];
    const own = data.groups.filter((group) => group.ranks.includes(state.rank));
    const alike = own.find((group) => role(group) === role(data.groups[state.group])) ?? own[0];
    state.group = alike ? data.groups.indexOf(alike) : state.group;
  }
  if (!("rank" in change) && !members().includes(state.rank)) {
    state.rank = members()[0];
  }
  const here = operatorsHere();
  if (!here.some((each) => each.index === state.operator)) {
    state.operator = here[0]?.index ?? -1;
  }
  if (!("peer" in change) && (state.operator !== before || "rank" in change)) {
    state.peer = null;
  }
  if (state.operator !== before || !state.window || "peer" in change) {
    state.window = windowAround(state);
  }
  options("operator", here.map((each) => [each.index, `${each.operator.name}, wait ${time(each.spread)}`]));
  for (const name of ["step", "group", "rank", "operator"]) {
    $(`#${name}`).value = state[name];
  }
  for (const view of [overview, groupRanks, rankOperators, across, timelines, matrix, pipeline]) {
    view(state, choose);
  }
}

function options(id, entries) {
  $(`#${id}`).replaceChildren(...entries.map(([value, text]) => html("option", { value }, text)));
}

function show(finding) {
  const operator = finding.operator === null ? {} : { operator: finding.operator };
  choose({ step: finding.step, ...operator, ...(finding.rank === null ? {} : { rank: finding.rank }), peer: finding.peer });
}

function showVerdict() {
  $("#verdict").className = data.verdict.verdict;
  $("#verdict h1").textContent = data.verdict.summary;
  $("#verdict p").textContent = `Read ${data.basis}.`;
  for (const finding of data.findings) {
    const click = () => {
      show(finding);
      $("#overview").scrollIntoView();
    };
    $("#findings").append(
      html(
        "div",
        { class: "finding" },
        html("button", { type: "button", click }, "Show"),
        html("h3", {}, finding.title),
        html("p", {}, `It costs ${finding.cost}.`),
        html("ul", { class: "muted" }, finding.evidence.map((line) => html("li", {}, line))),
        html("p", {}, "Next: ", html("code", {}, finding.next)),
      ),
    );
  }
  $("#gaps").append(...[...data.verdict.gaps, ...data.verdict.notes].map((line) => html("li", {}, line)));
}

function move(shift, zoom) {
  const { from, to } = state.window;
  const middle = (from + to) / 2 + shift * (to - from);
  const half = Math.max(0.5, ((to - from) * zoom) / 2);
  state.window = { from: middle - half, to: middle + half };
  timelines(state);
}

function wire() {
  options("step", data.steps.map((step, index) => [index, step || "all"]));
  options("group", data.groups.map((group, index) => [index, group.name]));
  options("rank", data.ranks.map((rank) => [rank.id, rankName(rank.id)]));
  for (const name of ["step", "group", "rank", "operator"]) {
    $(`#${name}`).addEventListener("change", (event) => choose({ [name]: Number(event.target.value) }));
  }
  $("#only-group").addEventListener("change", (event) => choose({ onlyGroup: event.target.checked }));
  $("#zoom-in").addEventListener("click", () => move(0, 0.5));
  $("#zoom-out").addEventListener("click", () => move(0, 2));
  $("#timelines a").hidden = data.opening === null;
  const area = $("#timelines > div");
  area.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) {
      move(-event.movementX / area.clientWidth, 1);
    }
  });
}

showVerdict();
wire();
choose(data.opening ?? {});
