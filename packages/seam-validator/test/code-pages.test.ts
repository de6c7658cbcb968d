import { FactCache, validateCode } from "@x/seam-validator";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeFindings } from "./code-project.js";
import { PETS } from "./database-project.js";

const SERVER = {
  "server.js": `const app = require("express")();
    app.get("/api/pets", (q, r) => r.json([{ id: 1, petName: "a" }]));
    app.get("/api/pets/:id", (q, r) => r.json({ id: 1, petName: "a" }));
    app.post("/api/pets", (q, r) => (q.body.petName ? r.json({ id: 1 }) : r.status(400).json({})));
    app.listen(3000);`,
};

const check = (files: Record<string, string>) => validateCode({ files: { ...SERVER, ...files } });
const findings = async (files: Record<string, string>) => codeFindings(await check(files));
const calls = async (files: Record<string, string>) =>
  (await check(files)).calls.map(({ method, path, sourceFile }) => `${method} ${path} @${sourceFile}`);

test("a page's script is checked, at the lines of the page", async () => {
  const page = `<!doctype html>
    <!-- <script>fetch("/api/old")</script> -->
    <script type="application/json">{ "a": 1 }</script>
    <script type="text/template"><b>fetch("/api/shown")</b></script>
    <p>Call fetch("/api/prose").</p>
    <SCRIPT
      defer>fetch("/api/pets/1").then((r) => r.json()).then((pet) => pet.pet_name)</SCRIPT >
    <script type="module">(async () => fetch("/api/toys"))()</script>`;
  expect(await findings({ "index.html": page })).toEqual([
    "!response-field pet_name @index.html:7",
    "!endpoint-missing GET /api/toys @index.html:8",
  ]);
});

describe("what a template writes is not known", () => {
  test.each([
    [
      "templates/pet.html",
      `{% if pet %} const a = {{ pet | tojson }}; {% endif %} fetch('/api/pets/{{ pet["id"] }}')`,
      "pet",
    ],
    [
      "templates/pet.html",
      "const on = {% if a %}true{% else %}false{% endif %}; fetch(`/api/pets/{{ pet.id }}`)",
      "id",
    ],
    [
      "views/pet.ejs",
      "<% if (pet) { %> const a = <%- JSON.stringify(pet) %>; <% } %> fetch('/api/pets/<%= pet.id %>')",
      "id",
    ],
    ["views/pet.hbs", "{{#if pet}} const a = {{{json pet}}}; {{/if}} fetch('/api/pets/{{id}}')", "id"],
    ["web/pet.gohtml", '{{if .Pet}} const a = {{.Pet}}; {{end}} fetch("/api/pets/{{.ID}}")', "ID"],
    ["templates/pet.html", "const a = [[${pet}]]; fetch('/api/pets/[[${pet.id}]]')", "id"],
  ])("%s: %s", async (file, script, name) => {
    const result = await check({ [file]: `<script>${script}</script>` });
    expect([codeFindings(result), result.calls.map(({ path }) => path)]).toEqual([[], [`/api/pets/\${${name}}`]]);
  });

  test("so a URL that names no known route is said to be unchecked", async () => {
    const page = `<script>fetch("/api/pets"); fetch("{{ url_for("pets.add") }}", { method: "POST" })</script>`;
    expect(await findings({ "templates/a.html": page })).toEqual(["unverifiable POST ${add} @templates/a.html:1"]);
  });
});

describe("a route that a template names is called", () => {
  const pages = async (backend: Record<string, string>, script: string) =>
    codeFindings(await validateCode({ files: { ...backend, "templates/a.html": `<script>${script}</script>` } }));

  test("in Flask", async () => {
    const backend = {
      "app.py": `from flask import Flask
app = Flask(__name__)
@app.get("/pets/<int:id>/")
def pet(id): return {"petName": "a"}
@app.post("/toys", endpoint="new_toy")
def add(): return {}`,
    };
    const script = `const send = (url, method) => fetch(url, { method }).then((r) => r.json());
      send("{{ url_for('pet', id=0) }}".replace("0", id), "GET").then((pet) => pet.pet_name);
      send({{ url_for("new_toy") | tojson }}, "PUT");
      send("{{ url_for('pet', id=1) }}" + "photo", "GET");`;
    expect(await pages(backend, script)).toEqual([
      "!response-field pet_name @templates/a.html:2",
      "!method-mismatch PUT /toys @templates/a.html:3",
      "unverifiable GET ${pet} @templates/a.html:4",
    ]);
  });

  test("in Django, unless two have its name", async () => {
    const backend = {
      "site/settings.py": 'ROOT_URLCONF = "site.urls"',
      "site/urls.py": `from django.http import JsonResponse
from django.urls import include, path
from django.views.decorators.http import require_POST
@require_POST
def save(request): return JsonResponse({"ok": True})
pets = [path("pets/", save, name="save-pet")]
urlpatterns = [path("", include(pets)), path("zoo/", include(pets)), path("a/", save, name="list"),
    path("b/", save, name="list")]`,
    };
    const script = `fetch("{% url 'zoo:save-pet' %}", { method: "POST" });
      fetch("{% url 'zoo:save-pet' %}");
      fetch("{% url 'list' %}");`;
    expect(await pages(backend, script)).toEqual([
      "!method-mismatch GET /pets @templates/a.html:2",
      "unverifiable GET ${list} @templates/a.html:3",
    ]);
  });
});

describe("the scripts of one page share their globals", () => {
  const USE = 'send("/pets", "POST", { pet_name: "Rex" });';
  const SEND = '(path, method, data) { return fetch("/api" + path, { method, body: JSON.stringify(data) }); }';

  test.each([
    ["a function", `function send${SEND}`],
    ["a member of window", `(function () { window.send = function ${SEND}; })();`],
  ])("%s", async (_, helper) => {
    const files = {
      "js/http.js": helper,
      "js/form.js": USE,
      "index.html": '<script src="js/http.js?v=2"></script><script src="/js/form.js"></script>',
    };
    expect(await findings(files)).toEqual(["!request-field pet_name @js/form.js:1"]);
  });

  test("through the template that it extends", async () => {
    const files = {
      "app/static/js/http.js": `function send${SEND}`,
      "staticfiles/js/http.js": 'fetch("/api/collected-long-ago");',
      "app/templates/base.html": `<script src="{{ url_for('static', filename='js/http.js') }}"></script>`,
      "app/templates/pets/new.html": `{% extends "base.html" %}\n<script>${USE}</script>`,
    };
    expect(await findings(files)).toEqual(["!request-field pet_name @app/templates/pets/new.html:2"]);
  });

  test("and those of another page do not", async () => {
    const files = {
      "a.html": '<script>const BASE = "/api"; fetch(BASE + "/pets")</script>',
      "b.html": '<script>const BASE = "/old"; fetch(BASE + "/pets")</script>',
    };
    expect(await calls(files)).toEqual(["GET /api/pets @a.html:1", "GET /old/pets @b.html:1"]);
  });

  test("also in a cache, when the page loads another script", async () => {
    const cache = new FactCache();
    const paths = async (config: string) => {
      const files = {
        ...SERVER,
        "js/pets.js": 'const KIND = "pets";',
        "js/toys.js": 'const KIND = "toys";',
        "js/list.js": 'fetch("/api/" + KIND);',
        "index.html": `<script src="js/${config}.js"></script><script src="js/list.js"></script>`,
      };
      return (await validateCode({ files, cache })).calls.map(({ path }) => path);
    };
    expect([await paths("pets"), await paths("toys")]).toEqual([["/api/pets"], ["/api/toys"]]);
  });
});

test("htmx's attributes and inline handlers are calls, with a body that is not known", async () => {
  const page = `<form hx-post="/api/pets"></form>
    <a hx-delete="/api/pets/{{ pet.id }}?soft=1" hx-get="?page=2"></a>
    <button @click="await fetch('/api/toys')" onclick="close()"></button>
    <div x-data="{ load() { fetch('/api/pets') } }"></div>`;
  expect(await calls({ "templates/a.html": page })).toEqual([
    "POST /api/pets @templates/a.html:1",
    "DELETE /api/pets/${id} @templates/a.html:2",
    "GET /api/toys @templates/a.html:3",
    "GET /api/pets @templates/a.html:4",
  ]);
  expect(await findings({ "templates/a.html": page })).toEqual([
    "!method-mismatch DELETE /api/pets/${id} @templates/a.html:2",
    "!endpoint-missing GET /api/toys @templates/a.html:3",
  ]);
});

test("a relative URL may start below the root, where a page is served", async () => {
  const page = `<a hx-get="api/pets"></a><a hx-get="api/toys"></a>
    <script>fetch("/api/pets"); fetch("visits")</script>`;
  const files = { "more.js": 'require("express")().get("/pets/:id/visits", h).listen(1);', "templates/a.html": page };
  expect(await findings(files)).toEqual([
    "!endpoint-missing GET /api/toys @templates/a.html:1",
    "unverifiable GET /visits @templates/a.html:2",
  ]);
});

test.each([
  ['$.ajax({ url: "/api/pets/1", success: (pet) => show(pet.pet_name), error: (xhr) => show(xhr.why) })', true],
  ['$.get("/api/pets/1", { a: 1 }, function (pet) { show(pet.pet_name) })', true],
  ['$.getJSON("/api/pets/1").done((pet) => show(pet.pet_name)).fail((xhr) => show(xhr.why))', true],
  ['$.ajax({ url: "/api/pets/1", dataType: "text", success: (text) => show(text.pet_name) })', false],
])("jQuery's callbacks read the response: %s", async (script, isRead) => {
  expect(await findings({ "a.html": `<script>${script}</script>` })).toEqual(
    isRead ? ["!response-field pet_name @a.html:1"] : [],
  );
});

test("axios from a script tag is axios", async () => {
  const page = `<script>const http = axios.create({ baseURL: "/api" });
    http.get("/pets/1").then((response) => response.data.pet_name);
    axios.post("/api/pets", { pet_name: "Rex" })</script>`;
  expect(await findings({ "index.html": page })).toEqual([
    "!response-field pet_name @index.html:2",
    "!request-field pet_name @index.html:3",
  ]);
});

test("a library that is pasted into a page is left out", async () => {
  const library = `${'function a(b){return fetch("/api/x"+b)};'.repeat(200)}`;
  const page = `<script>${library}</script>\n<script>fetch("/api/pets")</script>`;
  expect(await calls({ "index.html": page })).toEqual(["GET /api/pets @index.html:2"]);
});

test("pages of a kind that is not read are said to be so", async () => {
  const files = { "web/a.js": 'fetch("/api/pets")', "Views/Pet.cshtml": '<script>fetch("/api/toys")</script>' };
  expect((await check(files)).warnings.map(({ message, location }) => [message, location])).toEqual([
    ["A part of the project was not checked: .cshtml pages make calls, and are not read.", "Views/Pet.cshtml:1"],
  ]);
});

test("Supabase's client is read where a script tag loads it, and a file that is fetched needs no backend", async () => {
  const page = `<script>const db = supabase.createClient(url, key); db.from("pets").select("nme"); fetch("version.json")</script>`;
  const result = await validateCode({ files: { "supabase/schema.sql": PETS, "index.html": page } });
  expect(codeFindings(result)).toEqual(["!column-missing pets.nme @index.html:1"]);
});

test("whatever markup stands before a script, its call keeps its line", async () => {
  const piece = fc.constantFrom(
    "\n",
    "<p>a</p>",
    "<!-- a\nb -->",
    "{% if a\n%}",
    "{{ a(\n1) }}",
    '<script src="https://example.com/a.js"></script>',
    "<script\n>let a = {{ b\n}};\n</script\n>",
    '<script type="text/template">\n<b></script>',
    '<a\nhx-get="" onclick="a(\n)">',
    "<a onclick=\"\nif (0) fetch('data:,')\n\">",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 12 }), async (pieces) => {
      const before = pieces.join("");
      const found = await findings({ "a.html": `${before}<script>fetch("/api/pets"); fetch("/api/toys")</script>` });
      expect(found).toEqual([`!endpoint-missing GET /api/toys @a.html:${before.split("\n").length}`]);
    }),
    { seed: 31, numRuns: 60 },
  );
});

test("a script that is never closed runs to the end of its page, and one in a template's comment does not run", async () => {
  const page = '{# old:\n<script>fetch("/api/old")</script> #}\n<script nonce=<%= nonce %>>fetch("/api/toys")';
  expect(await findings({ "a.html": page })).toEqual(["!endpoint-missing GET /api/toys @a.html:3"]);
});
