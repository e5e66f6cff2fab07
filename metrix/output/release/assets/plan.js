// The review plan, cut to the lines that the reader has time for.

const planTable = byId("plan-table");
const fillPlan = pager(planTable, "plan-rows", 10, visitRow);
const isExpanded = () => state.get("expand") === "all";

// Read "5,000" or "10%". Return null for anything else.
function budgetLines(typed) {
  const squeezed = typed.replace(/\s/g, "");
  if (/^\d[\d,]*$/.test(squeezed)) return Number(squeezed.replaceAll(",", ""));
  return /^\d*\.?\d+%$/.test(squeezed) ? Math.round((parseFloat(squeezed) * data.plan.totalLines) / 100) : null;
}

function showBudget() {
  const typed = state.get("budget") ?? "";
  const isValid = budgetLines(typed) !== null;
  const lines = budgetLines(typed) ?? data.plan.budget;
  // An empty field means the report's own budget, but is not filled in under the reader's hands.
  if (typed || document.activeElement !== byId("budget") || byId("budget").value) byId("budget").value = typed || lines;
  byId("budget").ariaInvalid = String(!isValid && typed !== "");
  byId("budget-error").hidden = isValid || !typed;
  byId("budget-share").value = (100 * lines) / (data.plan.totalLines || 1);
  byId("budget-share").ariaValueText = counted(lines, "line");
  return lines;
}

// As metrix.scoring.plan.fitting does: take the stops in order, and pass over those that do not fit.
function showPlan() {
  let left = showBudget();
  const chosen = stops.filter((stop) => {
    const fits = stop.lines <= left;
    if (fits) left -= stop.lines;
    return fits;
  });
  const visits = [...Map.groupBy(chosen, (stop) => stop.owner).values()];
  const { totalLines, totalFixes, isOfChange } = data.plan;
  const lines = counted(totalLines, isOfChange ? "changed line" : "line");
  byId("plan-status").replaceChildren(...(chosen.length ? [
    `Reading ${whole(sum(chosen, "lines"))} of ${lines}, in ${counted(visits.length, "class", "classes")}, covers `,
    element("b", {}, `${percent(sum(chosen, "fixes") / (Math.max(totalFixes, sum(stops, "fixes")) || 1))} of the expected fixes`),
    ".",
  ] : [stops.length ? "No method fits in so few lines." : "There is nothing to review."]));
  byId("plan-expand").hidden = !chosen.length;
  fillPlan(visits.sort((a, b) => sum(b, "fixes") - sum(a, "fixes")), "classes");
}

function visitRow(methods) {
  const [{ owner }] = methods;
  return openingRow(owner, "toggled", {
    below: secondLine(sourceLink(breakable(owner.path), owner, owner)),
    cells: [whole(methods.length), whole(sum(methods, "lines")), amount(sum(methods, "fixes"))],
    details: () => methods.toSorted((a, b) => b.fixes - a.fixes).map(stopRow),
  });
}

function stopRow(stop) {
  const places = (title, ranges) => (
    ranges.length ? [[`${title} `, joined(ranges.map((each) => sourceLink(lineRange(each), stop.owner, each)), ", ")]] : []
  );
  const lines = (numbers) => numbers.map((start) => ({ start }));
  const marked = [
    ...places("Look first at", lines(stop.marks)),
    ...places("Changes in", stop.changes.map(([start, end]) => ({ start, end }))),
    ...places("Code removed at", lines(stop.deletions)),
  ];
  const head = [methodLink(stop.owner, stop), " ", quiet(linesOf(stop)), marked.length ? secondLine(joined(marked, " · ")) : []];
  return tableRow(head, ["", whole(stop.lines), amount(stop.fixes)], { className: "detail stop" });
}

watch(["budget", "plan-rows"], showPlan);
watch(["budget", "plan-rows", "expand", "toggled"], () => {
  byId("plan-expand").textContent = isExpanded() ? "Collapse all" : "Expand all";
  openRows(planTable, (entry) => isPrinting || isExpanded() !== state.getAll("toggled").includes(entry.id));
});
byId("budget").addEventListener("input", ({ target }) => go("plan", { budget: target.value }, "budget"));
byId("budget").placeholder = data.plan.budget;
byId("budget-share").addEventListener("input", ({ target }) => go("plan", { budget: `${target.value}%` }, "budget"));
byId("plan-expand").addEventListener("click", () => {
  const all = isExpanded() ? null : "all";
  go("plan", { expand: all, "plan-rows": all, toggled: null });
});
