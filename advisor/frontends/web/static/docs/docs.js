import { byId, element } from "../elements.js";

function typeOf(schema) {
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  return schema.items ? `list of ${typeOf(schema.items)}` : schema.type;
}

function section(title, description, pairs) {
  const rows = pairs.flatMap(([term, meaning]) => [element("dt", "", term), element("dd", "", meaning)]);
  return element("section", "", element("h3", "", title), element("p", "", description ?? ""), element("dl", "", ...rows));
}

function route(path, method, { description, requestBody, responses }) {
  const bodyOf = ({ content }) => (content ? typeOf(content["application/json"].schema) : "no body");
  const answers = Object.entries(responses).map(([status, response]) => [status, bodyOf(response)]);
  return section(`${method.toUpperCase()} ${path}`, description, requestBody ? [["body", bodyOf(requestBody)], ...answers] : answers);
}

function shape([name, { description, properties }]) {
  const fields = Object.entries(properties).map(([key, field]) => [key, `${typeOf(field)}. ${field.description ?? ""}`]);
  return section(name, description, fields);
}

const spec = await (await fetch("../openapi.json")).json();
byId("docs").append(
  element("p", "", spec.info.description),
  element("h2", "", "Routes"),
  ...Object.entries(spec.paths).flatMap(([path, methods]) => Object.entries(methods).map((pair) => route(path, ...pair))),
  element("h2", "", "Shapes"),
  ...Object.entries(spec.components.schemas).map(shape),
);
