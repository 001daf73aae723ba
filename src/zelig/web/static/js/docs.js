// The API's reference, drawn from its OpenAPI description.

import { h } from "./dom.js";

const description = await (await fetch("/openapi.json")).json();

const resolved = (schema) => description.components.schemas[schema.$ref?.split("/").at(-1)] ?? schema;
const prose = (text = "") => text.split("`").map((part, place) => (place % 2 ? h("code", part) : part));

function typeName(reference) {
  const schema = resolved(reference);
  if (schema.anyOf) return schema.anyOf.map(typeName).join(" or ");
  if (schema.enum) return schema.enum.join(" or ");
  if (schema.items) return `list of ${typeName(schema.items)}`;
  if (schema.contentMediaType || schema.format === "binary") return "file";
  return schema.properties ? `{${Object.keys(schema.properties).join(", ")}}` : schema.type ?? "any";
}

function inputsOf(operation) {
  const body = resolved(Object.values(operation.requestBody?.content ?? {})[0]?.schema ?? {});
  const fields = Object.entries(body.properties ?? {}).map(([name, schema]) => (
    { name, schema, description: schema.description, required: body.required?.includes(name) }
  ));
  return [...(operation.parameters ?? []), ...fields];
}

function inputRow({ name, schema, description: meaning, required }) {
  return [
    h("dt", h("code", name), required && h("span.badge", "required")),
    h("dd", prose(meaning), " ", h("span.soft", typeName(schema).replace(/ or null$/, ""))),
  ];
}

function operationCard({ path, method, operation }) {
  const [encoding] = Object.keys(operation.requestBody?.content ?? {});
  const answer = operation.responses[200].content?.["application/json"]?.schema ?? {};
  const files = inputsOf(operation).filter((input) => typeName(input.schema).endsWith("file"));
  const example = ["curl", ...files.map(({ name }) => `-F ${name}=@${name}.png`), location.origin + path];
  return h("article.card.stack.operation",
    h("h3", h("span.badge", method.toUpperCase()), h("code", path), encoding && h("span.soft", encoding)),
    h("p", prose(operation.description)),
    h("dl.facts", inputsOf(operation).map(inputRow)),
    (answer.type || answer.$ref) && h("p.soft", "Answer: ", h("code", typeName(answer))),
    files.length && h("pre", example.join(" ")),
  );
}

const operations = Object.entries(description.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, operation })));
for (const [subject, group] of Map.groupBy(operations, ({ operation }) => operation.tags[0])) {
  document.querySelector("main").append(h("section.stack", h("h2", subject), group.map(operationCard)));
}
