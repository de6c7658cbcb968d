import { readFileSync } from "node:fs";
import { readApi } from "@x/api-extract/facts";
import { openSourceTree } from "@x/core/files";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { factsOf, gapsOf, requestsOf, responsesOf, slashesOf } from "./facts-support.js";
import { extract, extractFixture, problemsOf, routesOf, signaturesOf } from "./support.js";

const text = (...lines: string[]) => `${lines.join("\n")}\n`;
const root = `${import.meta.dirname}/fixtures/django`;
const IMPORTS = [
  "from django.urls import include, path, re_path",
  "from rest_framework import generics, routers, serializers, viewsets",
  "from rest_framework.response import Response",
].join("; ");

const site = (urls: string[], more: Record<string, string> = {}, ...settings: string[]) => ({
  "settings.py": text('ROOT_URLCONF = "urls"', ...settings),
  "urls.py": text(IMPORTS, "def view(request): ...", ...urls),
  ...more,
});

async function expectRoutes(files: Record<string, string>, routes: string[], problems: string[] = []) {
  const api = await extract(files);
  expect({ routes: routesOf(api), problems: problemsOf(api) }).toEqual({ routes, problems });
}

// generated.json is what Django 5.2, Django REST Framework 3.18 and django-ninja 1.8 make of the fixture.
describe("a project with all three", () => {
  const generated = JSON.parse(readFileSync(`${root}/generated.json`, "utf8"));

  test("has the routes of Django's resolver, trailing slashes included", async () => {
    const facts = await readApi(openSourceTree({ root }));
    const routes = facts.operations.map(
      ({ method, path, trailingSlash }) => `${method} ${path}${trailingSlash?.declared ? "/" : ""}`,
    );
    expect(routes.toSorted()).toEqual(generated.routes);
    expect(gapsOf(facts).toSorted()).toEqual([
      "library-routes /admin clinic/urls.py:12",
      "library-routes /shop/docs shop/api.py:3",
      "library-routes /shop/openapi.json shop/api.py:3",
    ]);
  });

  test("has the fields of the real serializers", async () => {
    const { dtos } = await extractFixture("django");
    for (const [name, fields] of Object.entries<string[]>(generated.serializers)) {
      const isOptional = (field: string) => !/ (required|response)/.test(field);
      const expected = fields.map((field) => `${field.split(" ")[0]}${isOptional(field) ? "?" : ""}`);
      expect(dtos[name].fieldDetails.map((field) => `${field.name}${field.optional ? "?" : ""}`).toSorted()).toEqual(
        expected,
      );
    }
  });

  test("types each operation by its action", async () => {
    expect(signaturesOf(await extractFixture("django")).filter((line) => /pets|orders/.test(line))).toEqual([
      "GET /api/pets null -> PaginatedPetNameSerializer",
      "POST /api/pets PetSerializer -> PetSerializer",
      "GET /api/pets/names null -> PetNameSerializer[]",
      "GET /api/pets/{pet}/visits/{day} null -> VisitSerializer",
      "DELETE /api/pets/{pk} null -> empty",
      "GET /api/pets/{pk} null -> PetSerializer",
      "PATCH /api/pets/{pk} PatchedPetSerializer -> PetSerializer",
      "DELETE /api/pets/{pk}/weigh-in null -> empty",
      "POST /api/pets/{pk}/weigh-in WeightSerializer -> PostApiPetsByPkWeighInResponse",
      "GET /shop/orders null -> Order[]",
      "POST /shop/orders OrderIn -> Order",
      "DELETE /shop/orders/{id} null -> empty",
    ]);
  });

  test("requires what the model requires, but not of a PATCH", async () => {
    expect(requestsOf(await readApi(openSourceTree({ root })))).toMatchObject({
      "POST /api/pets": '{id: ?, created: ?, name!: string, kind!: "cat"|"dog", age: integer, chip: string, label: ?}',
      "PATCH /api/pets/{pk}":
        '{id: ?, created: ?, name: string, kind: "cat"|"dog", age: integer, chip: string, label: ?}',
      "POST /shop/orders": "{item!: string, count: integer}",
    });
  });
});

describe("URL patterns", () => {
  test("are joined with no slash between, and may be added under conditions", () =>
    expectRoutes(
      site([
        'inner = [path("1/pets", view)]',
        'urlpatterns = [path("api/v", include((inner, "pets")))]',
        "if debug:",
        '    urlpatterns.append(path("debug", view))',
        'for name in ("a", "b"):',
        '    urlpatterns += [path(f"{name}/", view)]',
      ]),
      ["ANY /a", "ANY /api/v1/pets", "ANY /b", "ANY /debug"],
    ));

  test("a regular expression gives each path that it matches", async () => {
    const facts = await factsOf(
      site([
        "urlpatterns = [",
        String.raw`  re_path(r"^(?:cats|dogs)/(\d+)/?$", view),`,
        String.raw`  re_path(r"^feed(?:/(?P<page>[^/]+))?\.xml$", view),`,
        '  re_path(r"^app/", view),',
        "]",
      ]),
    );
    expect(slashesOf(facts)).toEqual({
      "ANY /app": "without slash redirected-get",
      "ANY /app/{wildcard}": "served",
      "ANY /cats/{parameter}": "served",
      "ANY /dogs/{parameter}": "served",
      "ANY /feed.xml": "with slash refused",
      "ANY /feed/{page}.xml": "with slash refused",
    });
  });

  test("any regular expression gives a route or a gap", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(..."a/()[]?*+|^$.".split(""), "(?P<id>", "(?:", "\\d", "{2}"), { maxLength: 12 }),
        async (parts) => {
          const facts = await factsOf(site([`urlpatterns = [re_path(r"${parts.join("")}", view)]`]));
          expect(
            facts.operations.length + facts.gaps.filter(({ kind }) => kind === "routes-unread").length,
          ).toBeGreaterThan(0);
        },
      ),
      { seed: 7, numRuns: 60 },
    ));

  test("APPEND_SLASH, and a middleware that rewrites the path, decide what a missing slash gets", async () => {
    const urls = ['urlpatterns = [path("pets/", view)]'];
    const middleware = {
      "slash.py": text("class Slash:", "    def __call__(self, request):", '        request.path_info += "/"'),
    };
    expect(slashesOf(await factsOf(site(urls, {}, "APPEND_SLASH = False")))).toEqual({
      "ANY /pets": "without slash refused",
    });
    expect(slashesOf(await factsOf(site(urls, middleware, 'MIDDLEWARE = ["slash.Slash"]')))).toEqual({
      "ANY /pets": "served",
    });
  });

  test("a library's module is a quiet gap, and what cannot be followed is a warning", async () => {
    const facts = await factsOf(
      site(
        [
          "urlpatterns = [",
          '  path("accounts/", include("allauth.urls")),',
          '  path("", include("django_prometheus.urls")),',
          '  path("", include("cms.urls")),',
          '  path("gone/", include("pets.gone")),',
          '  path("plugins/", include(discover())),',
          '  path("pets/", view),',
          "]",
        ],
        { "pets/__init__.py": "" },
      ),
    );
    expect(gapsOf(facts).toSorted()).toEqual([
      "library-routes /accounts urls.py:4",
      "library-routes /metrics urls.py:5",
      "routes-unread / urls.py:6",
      "routes-unread /gone urls.py:7",
      "routes-unread /plugins urls.py:8",
    ]);
  });

  test("a module that nothing includes is not served", () =>
    expectRoutes(
      site(['urlpatterns = [path("a", view)]'], { "pets/urls.py": text(IMPORTS, 'urlpatterns = [path("b", view)]') }),
      ["ANY /a", "ANY /b"],
      ["unmounted-router pets/urls.py:1"],
    ));
});

describe("Django REST Framework", () => {
  test("nested routers, and a registry that extends another", () =>
    expectRoutes(
      site([
        "from rest_framework_nested.routers import NestedSimpleRouter",
        "class Pets(viewsets.ReadOnlyModelViewSet): lookup_field = 'slug'",
        "class Toys(viewsets.ViewSet):",
        "    def create(self, request): ...",
        "pets = routers.SimpleRouter()",
        'pets.register("pets", Pets)',
        "router = routers.DefaultRouter()",
        "router.registry.extend(pets.registry)",
        'toys = NestedSimpleRouter(router, "pets", lookup="pet")',
        'toys.register("toys", Toys)',
        "urlpatterns = [*router.urls, *toys.urls]",
      ]),
      ["GET /", "GET /pets", "POST /pets/{pet_slug}/toys", "GET /pets/{slug}"],
      ["incomplete /pets.json"],
    ));

  const withView = (serializer: string[], view: string[] = [], ...settings: string[]) =>
    factsOf(
      site(
        [
          "class Note(serializers.Serializer):",
          "    body = serializers.CharField()",
          ...serializer,
          "class Notes(generics.CreateAPIView):",
          "    serializer_class = Note",
          ...view,
          'urlpatterns = [path("notes", Notes.as_view())]',
        ],
        {},
        ...settings,
      ),
    );

  test("a serializer that changes its own fields requires none, and is open", async () => {
    expect(requestsOf(await withView([]))).toEqual({ "POST /notes": "{body!: string}" });
    expect(requestsOf(await withView(["    def get_fields(self): ..."]))).toEqual({ "POST /notes": "{body: ?, ...}" });
  });

  test("a view that reads the body itself may fill it in", async () => {
    const facts = await withView([], ["    def perform_create(self, serializer): notify(self.request.data)"]);
    expect(requestsOf(facts)).toEqual({ "POST /notes": "{body: ?, ...}" });
  });

  test("a parser from elsewhere may rename every field", async () => {
    const facts = await withView([], [], 'REST_FRAMEWORK = {"DEFAULT_PARSER_CLASSES": ["camel.Parser"]}');
    expect([requestsOf(facts), responsesOf(facts)]).toEqual([
      { "POST /notes": "?" },
      { "POST /notes": "{body: string}" },
    ]);
  });
});
