const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
const search = document.getElementById("search");
const kinds = new Map(all("tr[data-kind]").map((row) => [row.dataset.host, row.dataset.kind]));
const buttons = all("[data-filter]");
const texts = new WeakMap();

// Raw output is left out, or nearly every word would match it.
function textOf(element) {
  if (!texts.has(element)) {
    const parts = element.matches("tr") ? element.children : all(":scope > summary, :scope > p", element);
    texts.set(element, Array.from(parts, (part) => `${part.textContent} ${part.title}`).join(" ").toLowerCase());
  }
  return texts.get(element);
}

function filter() {
  const query = search.value.trim().toLowerCase();
  const chosen = buttons.filter((button) => button.getAttribute("aria-pressed") === "true").map((button) => button.dataset.filter);
  // A whole name means that host alone, and not gpu-10 with gpu-1.
  const named = Array.from(kinds.keys()).find((host) => host.toLowerCase() === query);
  const allowed = (host) => (chosen.length === 0 || chosen.includes(kinds.get(host))) && (!named || host === named);
  const matches = (element) => Boolean(named) || textOf(element).includes(query);
  const found = new Set();
  for (const cause of all(".cause")) {
    const cases = all("[data-host]", cause);
    for (const one of cases) {
      one.hidden = !(allowed(one.dataset.host) && (matches(cause) || matches(one)));
      if (!one.hidden) {
        found.add(one.dataset.host);
      }
    }
    cause.hidden = cases.every((one) => one.hidden);
    cause.open = cause.open || (query !== "" && !cause.hidden);
  }
  for (const row of all("tr[data-host]")) {
    row.hidden = !(allowed(row.dataset.host) && (found.has(row.dataset.host) || matches(row)));
  }
  for (const row of all("tr[data-text]")) {
    row.hidden = !matches(row);
  }
  const sections = all("section").filter((section) => section.querySelector("tbody, .cause"));
  for (const section of sections) {
    section.hidden = all("tbody tr, .cause", section).every((part) => part.hidden);
  }
  document.getElementById("nothing").hidden = sections.some((section) => !section.hidden);
}

search.addEventListener("input", filter);
for (const button of buttons) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
    filter();
  });
}
document.querySelector("#hosts tbody").addEventListener("click", (event) => {
  const host = event.target.closest("tr").dataset.host;
  search.value = search.value === host ? "" : host;
  filter();
});

// The toggle event does not bubble.
document.addEventListener("toggle", (event) => {
  const link = event.target.dataset.same && event.target.querySelector("a");
  if (link) {
    link.replaceWith(document.getElementById(event.target.dataset.same).querySelector("pre").cloneNode(true));
  }
}, true);

const theme = document.documentElement.classList;
const system = matchMedia("(prefers-color-scheme: dark)");
theme.toggle("dark", system.matches);
system.addEventListener("change", () => theme.toggle("dark", system.matches));
document.getElementById("theme").addEventListener("click", () => theme.toggle("dark"));

let folded = [];
function unfold(open) {
  for (const cause of folded) {
    cause.open = open;
  }
}
addEventListener("beforeprint", () => {
  folded = all(".cause:not([open])");
  unfold(true);
});
addEventListener("afterprint", () => unfold(false));
document.querySelector("nav").hidden = false;
