// Draws the report. The user's text only ever becomes text nodes.
"use strict";

const ROWS_PER_BATCH = 100;

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const list = byId("list");
const detail = byId("detail");
const view = { findings: [], chosen: -1, firstRow: 0 };

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const defectOf = (finding) => finding.steps.at(-1);
const pathOf = (step) => report.files[step.file].path;

function tally(keyOf) {
  const counts = new Map();
  for (const finding of report.findings) counts.set(keyOf(finding), (counts.get(keyOf(finding)) ?? 0) + 1);
  return counts;
}

// The summary

function drawSummary() {
  const severities = tally((finding) => finding.severity);
  const files = tally((finding) => defectOf(finding).file);
  const kinds = ["error", "warning", "note"].filter((kind) => severities.has(kind));
  const parts = [
    files.size === 0
      ? "No findings"
      : `${counted(report.findings.length, "finding")} in ${counted(files.size, "file")}: ` +
        kinds.map((kind) => counted(severities.get(kind), kind)).join(", "),
    report.suppressed > 0 && `${report.suppressed} suppressed`,
    report.known > 0 && `${report.known} already known`,
    report.notifications.length > 0 && "incomplete",
  ];
  byId("summary").textContent = parts.filter(Boolean).join(" · ");
  byId("project").textContent = report.project;
  byId("version").textContent = `ssalint ${report.version}`;
  document.title = `ssalint: ${report.project}`;
}

function drawNotifications() {
  const banner = byId("unanalysed");
  banner.hidden = report.notifications.length === 0;
  banner.firstElementChild.textContent = `Some code was not analysed: ${counted(report.notifications.length, "problem")}`;
  for (const { path, message } of report.notifications)
    banner.lastElementChild.append(element("li", "", path && !message.includes(path) ? `${path}: ` : "", message));
}

function fillFilter(select, keyOf) {
  for (const [key, count] of [...tally(keyOf)].sort(([a], [b]) => (a < b ? -1 : 1)))
    select.append(new Option(`${key} (${count})`, key));
}

// One finding's path

function drawLine(number, className, ...code) {
  return element("div", `line ${className}`, element("span", "number", number), element("code", "code", ...code));
}

function drawPlainLines(panel, file, first, last) {
  for (let line = first; line <= last; line++)
    if (line in file.lines) panel.append(drawLine(line, "", file.lines[line]));
}

function drawLeadUp(panel, file, previous, step) {
  if (previous && step.line - previous.line <= report.bridgedLines) {
    drawPlainLines(panel, file, previous.line + 1, step.line - 1);
    return;
  }
  if (previous) {
    drawPlainLines(panel, file, previous.line + 1, previous.line + report.contextLines);
    panel.append(drawLine("⋮", ""));
  }
  drawPlainLines(panel, file, step.line - report.contextLines, step.line - 1);
}

// Steps on one line share it. It marks the last of them, or the one that has the focus.
function drawStep(panel, line, step) {
  const mark = () => {
    line.className = `line has-step ${step.tone}`;
    line.lastChild.replaceChildren(step.before, element("mark", "", step.marked), step.after);
  };
  const button = element("button", `step ${step.tone}`, element("b", "", step.number), step.message);
  button.addEventListener("focus", mark);
  mark();
  panel.append(button);
}

function drawPanel(steps) {
  const file = report.files[steps[0].file];
  const panel = element("section", "panel", element("h3", "where", file.path));
  panel.style.setProperty("--depth", steps[0].depth);
  let line = null;
  steps.forEach((step, index) => {
    const previous = steps[index - 1];
    if (previous?.line !== step.line) {
      drawLeadUp(panel, file, previous, step);
      line = panel.appendChild(drawLine(step.line, ""));
    }
    drawStep(panel, line, step);
  });
  const last = steps.at(-1);
  if (last.tone !== "cause") drawPlainLines(panel, file, last.line + 1, last.line + report.contextLines);
  return panel;
}

// A new panel starts where the path enters or leaves a call, or goes back up the file.
function splitIntoPanels(finding) {
  const panels = [];
  finding.steps.forEach((step, index) => {
    const previous = finding.steps[index - 1];
    if (!previous || previous.file !== step.file || previous.depth !== step.depth || previous.line > step.line)
      panels.push([]);
    panels.at(-1).push({ ...step, number: index + 1, tone: step === defectOf(finding) ? finding.severity : "cause" });
  });
  return panels;
}

function drawWhere(finding, label, suffix) {
  const defect = defectOf(finding);
  const check = element("span", `check ${finding.severity}`, label);
  return element("div", "where", check, `${pathOf(defect)}:${defect.line}${suffix}`);
}

function drawFinding(finding) {
  const rule = report.rules[finding.check];
  detail.replaceChildren(
    element("h2", "", defectOf(finding).message),
    drawWhere(finding, `${finding.severity}: ${finding.check}`, finding.function && ` in ${finding.function}()`),
    element("p", "about", `${rule.summary} ${rule.rationale}`),
    ...splitIntoPanels(finding).map(drawPanel),
  );
  detail.scrollTop = 0;
}

// The list. It holds a run of the rows, from view.firstRow on, which grows as it is scrolled.

function drawRows(first, end) {
  return view.findings.slice(first, end).map((finding, offset) => {
    const index = first + offset;
    const row = element("div", "", defectOf(finding).message, drawWhere(finding, finding.check, ""));
    row.id = `finding-${index}`;
    row.setAttribute("role", "option");
    row.setAttribute("aria-posinset", index + 1);
    row.setAttribute("aria-setsize", view.findings.length);
    row.addEventListener("click", () => choose(index));
    return row;
  });
}

function growList() {
  const end = view.firstRow + list.children.length;
  if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) list.append(...drawRows(end, end + ROWS_PER_BATCH));
  if (list.scrollTop > list.clientHeight || view.firstRow === 0) return;
  const first = Math.max(0, view.firstRow - ROWS_PER_BATCH);
  const below = list.scrollHeight - list.scrollTop;
  list.prepend(...drawRows(first, view.firstRow));
  list.scrollTop = list.scrollHeight - below;
  view.firstRow = first;
}

function findRow(index) {
  if (!byId(`finding-${index}`)) {
    view.firstRow = Math.max(0, index - ROWS_PER_BATCH);
    list.replaceChildren(...drawRows(view.firstRow, index + ROWS_PER_BATCH));
  }
  return byId(`finding-${index}`);
}

function choose(index) {
  if (!(index in view.findings)) return;
  const row = findRow(index);
  byId(`finding-${view.chosen}`)?.removeAttribute("aria-selected");
  view.chosen = index;
  row.setAttribute("aria-selected", "true");
  list.setAttribute("aria-activedescendant", row.id);
  row.scrollIntoView({ block: "nearest" });
  drawFinding(view.findings[index]);
  history.replaceState(null, "", `#${view.findings[index].id}`);
}

function passesFilters(finding) {
  const defect = defectOf(finding);
  const text = `${defect.message} ${pathOf(defect)}:${defect.line} ${finding.function} ${finding.check}`;
  return (
    [finding.check, ""].includes(byId("check").value) &&
    [pathOf(defect), ""].includes(byId("file").value) &&
    text.toLowerCase().includes(byId("search").value.trim().toLowerCase())
  );
}

// Keeps the finding that the address names, if it passes the filters.
function applyFilters() {
  view.findings = report.findings.filter(passesFilters);
  view.chosen = -1;
  view.firstRow = 0;
  list.replaceChildren();
  list.removeAttribute("aria-activedescendant");
  byId("count").textContent = `${view.findings.length.toLocaleString("en")} of ${counted(report.findings.length, "finding")}`;
  const analysed = report.notifications.length > 0 ? " in the code that was analysed" : "";
  const empty = report.findings.length > 0 ? "No finding matches these filters." : `No findings${analysed}.`;
  detail.replaceChildren(element("p", "about", empty));
  choose(Math.max(0, view.findings.findIndex((finding) => `#${finding.id}` === location.hash)));
}

// The keyboard

function moveStep(direction) {
  const steps = [...detail.querySelectorAll(".step")];
  const current = steps.indexOf(document.activeElement);
  (current < 0 ? steps.at(direction > 0 ? 0 : -1) : steps[current + direction])?.focus();
}

const pageKeys = {
  j: () => choose(view.chosen + 1),
  k: () => choose(view.chosen - 1),
  n: () => moveStep(1),
  p: () => moveStep(-1),
  "/": () => byId("search").focus(),
};
const listKeys = {
  ArrowDown: pageKeys.j,
  ArrowUp: pageKeys.k,
  Home: () => choose(0),
  End: () => choose(view.findings.length - 1),
  Enter: pageKeys.n,
};

function actionOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (event.target === byId("search")) return event.key === "Enter" ? () => list.focus() : undefined;
  if (event.target instanceof HTMLSelectElement) return undefined;
  const isInList = event.target === list || event.target === document.body;
  return (isInList && listKeys[event.key]) || pageKeys[event.key];
}

function toggleTheme() {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
list.addEventListener("scroll", growList);
byId("check").addEventListener("change", applyFilters);
byId("file").addEventListener("change", applyFilters);
byId("search").addEventListener("input", applyFilters);
byId("theme").addEventListener("click", toggleTheme);
window.addEventListener("hashchange", applyFilters);

drawSummary();
drawNotifications();
fillFilter(byId("check"), (finding) => finding.check);
fillFilter(byId("file"), (finding) => pathOf(defectOf(finding)));
applyFilters();
