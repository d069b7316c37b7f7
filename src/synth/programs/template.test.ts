import { expect, test } from "vitest";
import { templateProgram } from "./template.ts";

test.each([
  ["<script>1</script>", /cannot hold <script>/],
  ["<iframe src='other.html'></iframe>", /cannot hold <iframe>/],
  ["<link rel=stylesheet href=other.css>", /cannot hold <link>/],
  ["<img src='logo.png'>", /cannot load an image/],
  ["<p>{{constructor}}</p>", /no slot \{\{constructor\}\}/],
  ["<body data-width=9>", /data-width must be/],
  ["<div>".repeat(100), /nested more than/],
])("refuses %s", (source, message) => {
  expect(() => templateProgram(source, "mine.html")).toThrow(message);
});
