// Every track's events on one clock.
import { axis, canvas, data, html, label, legend, strip } from "../../html/drawing.js";

const TRACKS = 60;
const KINDS = {
  python: "Python, running or kernel",
  gc: "collection",
  run_queue: "waiting for a core, or communication",
  off_cpu: "asleep",
  runtime_call: "runtime call",
  gpu_memcpy: "copy",
};

export function timeline(subjects) {
  const chosen = new Set(subjects.map((subject) => subject.identity.id));
  const tracks = data.tracks.filter((track) => chosen.has(track.process));
  if (tracks.length === 0) {
    return null;
  }
  const shown = tracks.slice(0, TRACKS).map((track) => ({
    ...track,
    events: track.events.map(([kind, name, start, duration]) => ({ kind, name: data.names[name], start, duration })),
  }));
  const whole = Math.max(1, data.statistics.duration / 1000);
  let from = 0;
  let span = whole;
  const area = html("div", { class: "scroll" });
  const move = (shift, zoom) => {
    const next = Math.min(whole, Math.max(1, span * zoom));
    from = Math.min(whole - next, Math.max(0, from + span * (shift + 0.5) - next / 2));
    span = next;
    const scale = axis(from, from + span, 210);
    const shapes = [];
    let top = 22;
    for (const [index, track] of shown.entries()) {
      if (track.process !== shown[index - 1]?.process) {
        shapes.push(label(0, top + 12, data.labels[track.process], "title"));
        top += 18;
      }
      const drawn = strip(track.events, scale, top, tracks.length > 12 ? 8 : 40, (event) => event.kind);
      shapes.push(label(204, top + 11, track.name.slice(-32), "muted", "end"), drawn.shapes);
      top += Math.max(drawn.height, 15) + 4;
    }
    area.replaceChildren(canvas(top, scale.draw(top), shapes));
  };
  area.addEventListener("pointermove", (event) => event.buttons === 1 && move(-event.movementX / area.clientWidth, 1));
  move(0, 1);
  const button = (id, text, zoom) => html("button", { type: "button", id, click: () => move(0, zoom) }, text);
  const notes = [
    data.statistics.mode === "hybrid" ? "The trace holds a sample of the events." : "",
    data.shown < data.events ? `The page holds the longest ${data.shown} of ${data.events} events; Perfetto shows them all.` : "",
    tracks.length > TRACKS ? `These are ${TRACKS} of ${tracks.length} tracks; choose a process.` : "",
  ];
  return [
    html("p", { class: "muted" }, button("zoom-in", "Zoom in", 0.25), " ", button("zoom-out", "Zoom out", 4), " Drag to move. ", notes.join(" ")),
    area,
    legend(KINDS),
  ];
}
