// Build elements from text alone: nothing from the repository is ever read as markup.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) made.append(child);
  return made;
}

const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 }).format;
const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;
const quiet = (...content) => element("span", { className: "quiet" }, content);
const secondLine = (...content) => element("div", { className: "quiet" }, content);
const button = (content, onclick, properties) => element("button", { type: "button", onclick, ...properties }, content);
const bullets = (items) => element("ul", {}, items.map((item) => element("li", {}, item)));
const joined = (items, separator) => items.map((item, at) => (at ? [separator, item] : item));

function amount(value) {
  if (value > 0 && value < 0.005) return "<0.01";
  return value >= 100 ? whole(value) : value.toFixed(value >= 10 ? 1 : 2);
}

function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`;
}

const riskBadge = ({ risk, band }) => (
  element("span", { className: `risk ${band}`, role: "img", ariaLabel: `${percent(risk)}, ${band} risk` }, percent(risk))
);

// Text wraps after a separator, and a name that fits no line between its words.
const LONGEST_WHOLE_NAME = 20;
const namesIn = (text) => text.split(/(?<=[ ./(,#-])(?!\)|java$)/);
const wordsOf = (text) => namesIn(text).flatMap((name) => name.split(/(?<=_)|(?<=\p{Ll})(?=\p{Lu})/u));
const withBreaks = (pieces) => pieces.map((piece, at) => (at ? [element("wbr", {}), piece] : piece));
const breakable = (text) => withBreaks(namesIn(text).map((name) => {
  if (name.length <= LONGEST_WHOLE_NAME) return name;
  return [element("span", { className: "name" }, withBreaks(wordsOf(name.trimEnd()))), name.endsWith(" ") ? " " : []];
}));

function forgeLink(content, page, values) {
  if (!data.forge) return content;
  const href = data.forge.home + data.forge[page].replace(/{(\w+)}/g, (_, key) => values[key]);
  return element("a", { href, rel: "noreferrer" }, content);
}

function sourceLink(content, entry, { start, end = start }) {
  if (entry.isUncommitted) return content; // the forge has other lines
  const values = { commit: data.revision, path: entry.encodedPath, start, end, after: end + 1 };
  return forgeLink(content, end > start ? "lines" : "line", values);
}

const lineRange = ({ start, end = start }) => (end > start ? `${start}–${end}` : `${start}`);
const linesOf = (unit) => element("span", { className: "range" }, `${unit.end > unit.start ? "lines" : "line"} ${lineRange(unit)}`);
const methodLink = (entry, method) => element("code", {}, sourceLink(breakable(method.name), entry, method));
