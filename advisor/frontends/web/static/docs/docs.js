// Draws openapi.json.
import { byId, element } from "../elements.js";

const spec = await (await fetch("../openapi.json")).json();
const { schemas } = spec.components;
const nameOf = ({ $ref }) => $ref.split("/").at(-1);
const anchor = (id, words) => Object.assign(element("a", "", words), { href: `#${id}` });
const joined = (parts, between) => parts.flatMap((part, at) => (at ? [between, ...part] : part));

// As text and links.
function typeOf(schema) {
  if (schema.$ref) return [anchor(nameOf(schema), nameOf(schema))];
  if (schema.enum) return [schema.enum.map((value) => JSON.stringify(value)).join(" or ")];
  if (schema.anyOf) return joined(schema.anyOf.map(typeOf), " or ");
  if (schema.prefixItems) return ["[", ...joined(schema.prefixItems.map(typeOf), ", "), "]"];
  if (schema.properties?.act) return [anchor(schema.properties.act.enum[0], schema.properties.act.enum[0])];
  return schema.items ? ["list of ", ...typeOf(schema.items)] : [schema.type];
}

// The little Markdown that the descriptions use: paragraphs, blocks of code, and code within a line.
const inline = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", "", part) : part));
function prose(text = "") {
  const paragraphs = (part) => part.split("\n\n").filter((one) => one.trim()).map((one) => element("p", "", ...inline(one)));
  return text.split(/^```\w*\n/m).flatMap((part, at) => (at % 2 ? element("pre", "", part) : paragraphs(part)));
}

function section(title, description, rows) {
  const terms = rows.flatMap(([term, ...meaning]) => [element("dt", "", term), element("dd", "", ...meaning)]);
  return Object.assign(element("section", "", element("h3", "", title), ...prose(description), element("dl", "", ...terms)), { id: title });
}

const field = (key, schema, isRequired) => [key, ...typeOf(schema), isRequired ? ". " : ", optional. ", ...inline(schema.description ?? "")];

function route(path, method, { description, parameters = [], requestBody, responses }) {
  const bodyOf = ({ content }) => (content ? typeOf(content["application/json"].schema) : ["no body"]);
  return section(`${method.toUpperCase()} ${path}`, description, [
    ...parameters.filter((one) => one.in === "query").map((one) => field(`?${one.name}`, one.schema, one.required)),
    ...(requestBody ? [["body", ...bodyOf(requestBody)]] : []),
    ...Object.entries(responses).map(([status, response]) => [status, ...bodyOf(response)]),
  ]);
}

function shape(name) {
  const { description, properties = {}, required = [] } = schemas[name];
  return section(name, description, Object.entries(properties).map(([key, one]) => field(key, one, required.includes(key))));
}

const [userMoves, systemMoves] = [schemas.UserMove, schemas.SystemMove].map(({ oneOf }) => oneOf.map(nameOf));
const moves = ["UserMove", "SystemMove", ...userMoves, ...systemMoves];
const routes = Object.entries(spec.paths).flatMap(([path, methods]) => Object.entries(methods).map((pair) => route(path, ...pair)));
const chapters = [
  ["routes", "Routes", routes],
  ["shapes", "Shapes", Object.keys(schemas).filter((name) => !moves.includes(name)).map(shape)],
  ["UserMove", "The user's moves", userMoves.map(shape)],
  ["SystemMove", "The advisor's moves", systemMoves.map(shape)],
];
byId("docs").append(
  element("nav", "", ...chapters.map(([id, title]) => anchor(id, title))),
  ...prose(spec.info.description),
  ...chapters.flatMap(([id, title, sections]) => [Object.assign(element("h2", "", title), { id }), ...sections]),
);
byId(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView(); // it was not there when the browser looked
