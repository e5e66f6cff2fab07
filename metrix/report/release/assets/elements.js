// Build elements from text alone: nothing from the repository is ever read as markup.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const whole = (value) => Math.round(value).toLocaleString("en-US");
const amount = (value) => (value >= 100 ? whole(value) : value.toFixed(value >= 10 ? 1 : 2));
const counted = (count, one, many) => `${whole(count)} ${count === 1 ? one : many}`;
const quiet = (text) => element("span", { className: "quiet" }, text);
const numberCell = (content, kind = "") => element("td", { className: `r ${kind}` }, content);

function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`;
}

function link(text, base, rest) {
  return base ? element("a", { href: base + rest, rel: "noreferrer" }, text) : text;
}

const sourceLink = (text, entry, line) => link(text, data.filesUrl, `${entry.encodedPath}#L${line}`);

// Return a function that fills a table with the first of some items, and more on request.
function pagedTable(body, button, firstPage, rowOf) {
  const pageSize = 100;
  let items = [];
  let shown = 0;
  const extend = (count) => {
    body.append(...items.slice(shown, shown + count).map((item, at) => rowOf(item, shown + at)));
    shown = Math.min(shown + count, items.length);
    const left = items.length - shown;
    button.hidden = !left;
    button.textContent = `Show ${Math.min(left, pageSize)} more of ${whole(left)}`;
  };
  button.addEventListener("click", () => extend(pageSize));
  return (chosen) => {
    [items, shown] = [chosen, 0];
    body.replaceChildren();
    extend(firstPage);
  };
}

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
