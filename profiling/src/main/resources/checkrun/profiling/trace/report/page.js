// The findings, what was lost, and the choice of a process.
import { $, data, html } from "../../html/drawing.js";
import { VIEWS } from "./views.js";

const { statistics, findings } = data;
const flag = (probe) => `--${probe.replace("_", "-")}`;

function absence(probe, needs) {
  const tried = statistics.probes.filter((each) => each.probe === probe);
  const problem = tried.find((each) => each.problem)?.problem;
  const also = needs ? ` It needs ${needs}.` : "";
  if (tried.length === 0) {
    return `No data. ${flag(probe)} fills this view.${also}`;
  }
  return problem ? `No data. ${flag(probe)} fills this view, but: ${problem}.` : `${flag(probe)} was on, and saw none here.${also}`;
}

function draw() {
  const chosen = $("#process").value;
  const subjects = statistics.processes.filter((each) => chosen === "" || String(each.identity.id) === chosen);
  const drawn = VIEWS.map(([id, title, probe, needs, view]) => ({ id, title, content: view(subjects), empty: absence(probe, needs) }));
  $("main").replaceChildren(...drawn.map(({ id, title, content, empty }) => html("section", { id }, html("h2", {}, title), content ?? html("p", { class: "muted empty" }, empty))));
  $("#links").replaceChildren(...drawn.flatMap(({ id, title, content }) => [html("a", { href: `#${id}`, class: content ? "" : "empty" }, title), " "]));
}

function showFindings() {
  const hosts = new Set(statistics.processes.map((each) => each.identity.host)).size;
  const count = statistics.processes.length;
  $("#verdict").className = findings.length > 0 && findings[0].weight !== "SYMPTOM" ? "slow" : "undecided";
  $("#verdict h1").textContent = findings[0]?.title ?? "Nothing stands out in what was captured";
  $("#verdict p").textContent = `${(statistics.duration / 1e9).toFixed(1)} s of ${count} process${count === 1 ? "" : "es"}${hosts > 1 ? ` on ${hosts} hosts` : ""}${statistics.started > 0 ? `, from ${new Date(statistics.started).toLocaleString()}` : ""}. Shares of time are of one core.`;
  for (const finding of findings.slice(0, 30)) {
    const click = () => {
      $("#process").value = finding.processes[0];
      draw();
      $(`#${finding.view}`).scrollIntoView();
    };
    $("#findings").append(
      html("div", { class: "finding" }, html("button", { type: "button", click }, "Show"), html("h3", {}, finding.title), html("p", {}, finding.detail), html("p", { class: "muted" }, finding.advice)),
    );
  }
  const losses = statistics.probes.flatMap((each) => {
    const name = [each.host, ["host", "file"].includes(each.probe) ? "" : flag(each.probe)].filter((part) => part).map((part) => `${part}: `).join("");
    return [each.problem && `${name}${each.problem}`, each.lost > 0 && `${name}${each.lost} lost, ${each.count} kept`];
  });
  losses.push(statistics.unwritten > 0 && `The trace reached --max-mb and leaves out ${statistics.unwritten} events. The tables count them.`);
  const lines = losses.filter((line) => line);
  $("#losses").append(...[...lines.slice(0, 8), ...(lines.length > 8 ? ["The overview lists the rest."] : [])].map((line) => html("li", {}, line)));
}

showFindings();
$("#process").append(
  html("option", { value: "" }, "all"),
  ...statistics.processes.map((each) => html("option", { value: each.identity.id }, `${data.labels[each.identity.id]} ${each.identity.command.slice(0, 40)}`)),
);
$("#process").addEventListener("change", draw);
draw();
