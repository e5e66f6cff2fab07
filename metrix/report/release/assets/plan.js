// The review plan, cut to the lines that the reader has time for.

const fillPlan = pagedTable(byId("plan-rows"), byId("plan-more"), 10, stopRow);

function showPlan() {
  let left = byId("budget").valueAsNumber;
  const changedOnly = byId("plan-changed").checked;
  const chosen = stops.filter((stop) => {
    const fits = stop.lines <= left && (!changedOnly || lists.changed.has(stop.owner));
    if (fits) left -= stop.lines;
    return fits;
  });
  const share = (key) => percent(sum(chosen, key) / (sum(classes, key) || 1));
  byId("plan-status").replaceChildren(
    `Reading ${counted(chosen.length, "place", "places")}, with ${whole(sum(chosen, "lines"))} lines `,
    `(${share("lines")} of the code), covers `,
    element("b", {}, `${share("fixes")} of the expected fixes`), ".",
  );
  fillPlan(chosen);
}

function stopRow(stop, at) {
  const name = sourceLink(stop.method || "(whole class)", stop.owner, stop.line);
  return element(
    "tr", {},
    numberCell(quiet(whole(at + 1)), "wide"),
    element("td", {}, element("code", {}, name), " ", quiet(`${stop.owner.name}:${stop.line}`)),
    numberCell(whole(stop.lines)),
    numberCell(amount(stop.fixes)),
  );
}

for (const id of ["budget", "plan-changed"]) byId(id).addEventListener("input", showPlan);
showPlan();
