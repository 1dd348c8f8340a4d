// Each view takes the chosen processes, and gives its content, or null if it has no data.
import { data, html, sum, table, time } from "../../html/drawing.js";
import { flame } from "./flame.js";
import { timeline } from "./timeline.js";

const ROWS = 300;

const nanos = (value) => time(value / 1000);
const who = (subject) => data.labels[subject.identity.id];
const figures = (subject, kind) => subject.tables[kind] ?? [];
const total = (subject, kind) => sum(figures(subject, kind).map((figure) => figure.total));

function share(subject, value) {
  const part = value / Math.max(1, subject.watched);
  return [html("span", { class: "bar", style: `width: ${Math.min(1, part) * 60}px` }), `${(100 * part).toFixed(1)}%`];
}

// Each row begins with its weight, by which they are sorted. Headers that end in a space are of text.
function sheet(headers, rows) {
  if (rows.length === 0) {
    return null;
  }
  const sorted = [...rows].sort((one, other) => other[0] - one[0]);
  const drawn = table(headers, sorted.slice(0, ROWS).map((row) => ({ cells: row.slice(1) })));
  for (const row of drawn.rows) {
    for (const [index, cell] of [...row.cells].entries()) {
      cell.classList.toggle("text", headers[index].endsWith(" "));
    }
  }
  return html("div", { class: "scroll" }, drawn, rows.length > ROWS ? html("p", { class: "muted" }, `The first ${ROWS} of ${rows.length}; choose a process.`) : null);
}

const parts = (...all) => (all.some((part) => part) ? all.filter((part) => part) : null);

function named(subjects, kinds, header, withBytes = false) {
  const rows = subjects.flatMap((subject) =>
    kinds.flatMap((kind) => figures(subject, kind)).map((figure) => [
      figure.total,
      figure.name,
      who(subject),
      figure.count,
      share(subject, figure.total),
      nanos(figure.total / Math.max(1, figure.count)),
      nanos(figure.longest),
      ...(withBytes ? [`${(figure.bytes / 1e6).toFixed(1)} MB`, (figure.bytes / Math.max(1, figure.total)).toFixed(1)] : []),
    ]),
  );
  return sheet([`${header} `, "process ", "count", "time", "mean", "longest", ...(withBytes ? ["size", "GB/s"] : [])], rows);
}

function overview(subjects) {
  const processes = subjects.map((subject) => {
    const [running, queued] = ["running", "queued"].map((field) => sum(subject.threads.map((thread) => thread[field])));
    const role = subject.loader ? " (data loader)" : "";
    return [running + (subject.identity.leads ? 1e15 : 0), who(subject) + role, subject.identity.command, subject.threads.length, share(subject, running), share(subject, queued)];
  });
  const probes = data.statistics.probes.map((each) => [each.problem ? 1 : 0, each.probe, each.host, each.count, each.lost, each.problem]);
  return parts(
    sheet(["process ", "command ", "threads", "on a core", "waiting for one"], processes),
    sheet(["probe ", "host ", "samples or events", "lost", "problem "], probes),
  );
}

const functions = (subjects) =>
  sheet(
    ["function ", "process ", "by itself", "with its calls"],
    subjects.flatMap((subject) => subject.functions.map((each) => [each.own, each.name, who(subject), share(subject, each.own), share(subject, each.total)])),
  );

const eachThread = (subjects, row) => subjects.flatMap((subject) => subject.threads.map((thread) => row(subject, thread))).filter((cells) => cells);

const threads = (subjects) =>
  sheet(
    ["thread ", "process ", "on a core", "waiting for one", "asleep"],
    eachThread(subjects, (subject, thread) => [
      thread.running,
      thread.name,
      who(subject),
      share(subject, thread.running),
      share(subject, thread.queued),
      thread.name.startsWith("(") ? "" : share(subject, Math.max(0, subject.watched - thread.running - thread.queued)),
    ]),
  );

const gil = (subjects) =>
  parts(
    sheet(["thread ", "process ", "holds the lock"], eachThread(subjects, (subject, thread) => thread.gil > 0 && [thread.gil, thread.name, who(subject), share(subject, thread.gil)])),
    sheet(
      ["function ", "process ", "holds the lock"],
      subjects.flatMap((subject) => figures(subject, "gil").map((figure) => [figure.total, figure.name, who(subject), share(subject, figure.total)])),
    ),
  );

const scheduling = (subjects) =>
  parts(
    sheet(
      ["thread ", "process ", "waiting for a core", "for each second run"],
      eachThread(subjects, (subject, thread) => thread.queued > 0 && [thread.queued, thread.name, who(subject), share(subject, thread.queued), nanos((1e9 * thread.queued) / Math.max(1, thread.running))]),
    ),
    named(subjects, ["run_queue"], "length of one wait"),
  );

const usually = (subject) => subject.main.usual.frames.slice(-3).reverse().join(" ← ");

const loading = (subjects) =>
  parts(
    sheet(["process ", "fetching a batch"], subjects.filter((each) => each.main.loading > 0).map((each) => [each.main.loading, who(each), share(each, each.main.loading)])),
    sheet(
      ["worker ", "on a core", "mostly in "],
      subjects.filter((each) => each.loader).map((each) => [0, who(each), share(each, sum(each.threads.map((thread) => thread.running))), usually(each)]),
    ),
  );

const eachDevice = (subjects, row) => subjects.flatMap((subject) => subject.devices.flatMap((device) => row(subject, device, `GPU ${device.index} of ${who(subject)}`)));

const communication = (subjects) =>
  parts(
    named(subjects, ["communication"], "kernel"),
    sheet(["device ", "not hidden by other work"], eachDevice(subjects, (subject, device, name) => (total(subject, "communication") > 0 ? [[device.exposed, name, share(subject, device.exposed)]] : []))),
    sheet(
      ["process ", "Python waits in a collective or a synchronisation"],
      subjects.filter((each) => each.main.waiting > 0).map((each) => [each.main.waiting, who(each), share(each, each.main.waiting)]),
    ),
  );

const gaps = (subjects) =>
  parts(
    sheet(["device ", "busy", "idle"], eachDevice(subjects, (subject, device, name) => [[device.idle, name, share(subject, device.busy + device.exposed), share(subject, device.idle)]])),
    sheet(["device ", "at", "idle for", "the host was in "], eachDevice(subjects, (_, device, name) => device.gaps.map((gap) => [gap.duration, name, nanos(gap.start), nanos(gap.duration), gap.host]))),
  );

// All ranks, whichever process is chosen.
function ranks() {
  const all = data.statistics.processes.filter((each) => each.identity.leads && each.main.sampled > 0);
  const odd = new Set(data.findings.filter((finding) => finding.kind === "odd_rank").flatMap((finding) => finding.processes));
  const rows = all.map((each) => [
    odd.has(each.identity.id) ? 1 : -each.identity.rank,
    html("span", { class: odd.has(each.identity.id) ? "culprit" : "" }, who(each)),
    usually(each),
    share(each, each.main.usual.wall),
    share(each, each.main.waiting),
    share(each, each.main.loading),
    share(each, total(each, "gc")),
  ]);
  return all.length > 1 ? sheet(["rank ", "its main thread is mostly in ", "there", "waiting for others", "loading data", "collecting garbage"], rows) : null;
}

// An id, a title, the probe that fills it, what else it needs, and the view.
export const VIEWS = [
  ["overview", "Overview", "pystack", "", overview],
  ["flame", "Flame graph", "pystack", "", flame],
  ["functions", "Hot functions", "pystack", "a thread that runs", functions],
  ["timeline", "Timeline", "pystack", "--output-mode full or hybrid", timeline],
  ["threads", "Threads", "pystack", "", threads],
  ["gil", "GIL", "pystack", "trace run, not pytrace", gil],
  ["cpu", "On and off CPU", "cpu", "", (subjects) => named(subjects, ["on_cpu", "off_cpu"], "state")],
  ["scheduling", "Scheduling delay", "cpu", "", scheduling],
  ["gc", "Garbage collection", "gc", "", (subjects) => named(subjects, ["gc"], "kind")],
  ["loading", "Data loading", "pystack", "a PyTorch DataLoader", loading],
  ["calls", "Runtime calls", "cuda_api", "", (subjects) => named(subjects, ["runtime_call"], "call")],
  ["kernels", "Kernels", "gpu", "", (subjects) => named(subjects, ["kernel"], "kernel")],
  ["copies", "Copies", "gpu", "", (subjects) => named(subjects, ["gpu_memcpy"], "direction", true)],
  ["communication", "Communication", "gpu", "", communication],
  ["gaps", "GPU idle gaps", "gpu", "", gaps],
  ["ranks", "Ranks compared", "pystack", "two or more ranks; -i traces several hosts", ranks],
];
