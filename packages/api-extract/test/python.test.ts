import { describe, expect, test } from "vitest";
import { dtosOf, extract, extractFixture, parametersOf, problemsOf, routesOf, signaturesOf } from "./support.js";

const text = (...lines: string[]) => `${lines.join("\n")}\n`;
const FASTAPI = "from fastapi import APIRouter, Depends, FastAPI, Form, Query, UploadFile";

async function expectRoutes(files: Record<string, string>, routes: string[], problems: string[] = []) {
  const api = await extract(files);
  expect({ routes: routesOf(api), problems: problemsOf(api) }).toEqual({ routes, problems });
}

describe("Flask", () => {
  test("a blueprint that __import__ loads, from a package that hides a module of its name", () =>
    expectRoutes(
      {
        "app.py": text(
          "from flask import Flask",
          "app = Flask(__name__, static_folder=None)",
          'for path, name in [("shop.views", "bp")]:',
          '    app.register_blueprint(getattr(__import__(path, fromlist=[name]), name), url_prefix="/api")',
        ),
        "shop/views.py": "",
        "shop/views/__init__.py": text(
          "from flask import Blueprint",
          'bp = Blueprint("pets", __name__)',
          '@bp.get("/pets")',
          "def find(): ...",
        ),
      },
      ["GET /api/pets"],
    ));

  test("shortcuts, method views, and a prefix that replaces the blueprint's", () =>
    expectRoutes(
      {
        "app.py": text(
          "from flask import Flask, Blueprint",
          "from flask.views import MethodView",
          "app = Flask(__name__, static_folder=None)",
          'bp = Blueprint("pets", __name__, url_prefix="/ignored")',
          '@bp.post("/pets")',
          "def add(): ...",
          "class Pet(MethodView):",
          "    def get(self, id): ...",
          "    def delete(self, id): ...",
          'bp.add_url_rule("/pets/<int:id>", view_func=Pet.as_view("pet"))',
          'app.register_blueprint(bp, url_prefix="/api")',
        ),
      },
      ["POST /api/pets", "DELETE /api/pets/{id}", "GET /api/pets/{id}"],
    ));

  // Flask's own `url_map` has these rules, and three for the documentation that Flask-RESTX adds.
  test("an app factory with nested blueprints, class views and resources", async () => {
    const api = await extractFixture("flask");
    expect(signaturesOf(api)).toEqual([
      "GET /api/orders null -> GetApiOrdersResponse",
      "POST /api/orders NewOrder -> NewOrder",
      "GET /api/orders/page/{page} null -> GetApiOrdersPageByPageResponse",
      "GET /pages/contact null -> null",
      "POST /pages/contact null -> null",
      "DELETE /pages/{name} null -> empty",
      "GET /pages/{name} null -> null",
      "GET /pages/{name}/raw null -> null",
      "PUT /rest/cart null -> null",
      "PUT /rest/carts/{id} null -> null",
      "PATCH /x/notes/{id} null -> null",
    ]);
    expect(dtosOf(api).GetApiOrdersResponse).toBe("items: unknown[], more: boolean");
    expect(parametersOf(api)[2]).toEqual(["path page: integer", "query limit?: integer"]);
    expect(problemsOf(api)).toEqual([]);
  });

  test("a blueprint that is registered by a name from run time keeps its own prefix, and is marked", () =>
    expectRoutes(
      {
        "app.py": text(
          "import flask",
          "app = flask.Flask(__name__)",
          'app.register_blueprint(load(name), url_prefix="/x")',
        ),
        "a.py": text(
          "from flask import Blueprint",
          'bp = Blueprint("a", __name__, url_prefix="/a")',
          '@bp.route("/b")',
          "def b(): ...",
        ),
      },
      ["GET /a/b"],
      ["unmounted-router a.py:2", "unread-routes app.py:3", "incomplete /", "incomplete /x"],
    ));

  test("a dispatcher gives an app its prefix, and an extension's routes are reported", () =>
    expectRoutes(
      {
        "app.py": text(
          "from flask import Flask",
          "from flask_admin import Admin",
          "from werkzeug.middleware.dispatcher import DispatcherMiddleware",
          "site, api = Flask(__name__), Flask(__name__)",
          'site.add_url_rule("/a")',
          'api.add_url_rule("/b")',
          "Admin(api)",
          'site.wsgi_app = DispatcherMiddleware(site.wsgi_app, {"/api": api})',
        ),
      },
      ["GET /a", "GET /api/b"],
      ["unread-routes app.py:7", "incomplete /api"],
    ));

  test("routes on an object that was not seen to be made are listed, but a cache's keys are not", () =>
    expectRoutes(
      {
        "plugin.py": text(
          "import flask",
          "def load(app, cache):",
          '    cache.get("/key")',
          '    @app.route("/a")',
          "    def a(): ...",
        ),
      },
      ["GET /a"],
      ["unmounted-router plugin.py:4", "incomplete /"],
    ));
});

describe("FastAPI", () => {
  // The routes, parameters and field names are those of the app's own `openapi()`.
  test("routers, factories and sub-applications, with Pydantic's aliases", async () => {
    const api = await extractFixture("fastapi");
    expect(signaturesOf(api)).toEqual([
      "POST /admin/login input.Login -> shop.models.Login",
      "GET /api/v1/legacy null -> Legacy",
      "GET /api/v1/orders null -> Page<Order>",
      "POST /api/v1/orders NewOrder -> Order",
      "GET /api/v1/orders/tags/{rest} null -> string[]",
      "DELETE /api/v1/orders/{order_id} null -> empty",
      "PATCH /api/v1/orders/{order_id}/lines PatchApiV1OrdersByOrderIdLinesRequest -> Line[]",
      "PUT /api/v1/orders/{order_id}/lines PatchApiV1OrdersByOrderIdLinesRequest -> Line[]",
      "GET /api/v1/team null -> Team",
      "GET /debug null -> GetDebugResponse",
    ]);
    expect(dtosOf(api)).toEqual({
      GetDebugResponse: "ok: boolean",
      Legacy: "MADEAtNoon: boolean",
      Line: "SKU: string, count: integer",
      NewOrder: "orderLines: Line[], addressLine2?: string",
      Order:
        "orderLines: Line[], addressLine2?: string, id: integer, state: string, parent?: Order, lineCount: integer",
      "Page<Order>": "items: Order[]",
      PatchApiV1OrdersByOrderIdLinesRequest: "line: Line, note?: string",
      Team: "id?: integer",
      "input.Login": "user: string, password: string",
      "shop.models.Login": "name: string",
    });
    expect(parametersOf(api)[2]).toEqual(["query page?: integer", "query per-page?: integer", "query text: string"]);
    expect(problemsOf(api)).toEqual([]);
  });

  test("methods of a class are endpoints too", () =>
    expectRoutes(
      {
        "app.py": text(
          FASTAPI,
          "app = FastAPI()",
          'router = APIRouter(prefix="/b")',
          "@controller(router)",
          "class A:",
          '    @router.put("/c")',
          "    def c(self): ...",
          'app.include_router(router, prefix="/a")',
        ),
      },
      ["PUT /a/b/c"],
    ));

  test("a prefix from the environment, and a router that is never included", () =>
    expectRoutes(
      {
        "app.py": text(
          FASTAPI,
          "import os",
          "app, a, b = FastAPI(), APIRouter(), APIRouter()",
          'a.add_api_route("/a", f)',
          'b.add_api_route("/b", f)',
          'app.include_router(a, prefix=os.getenv("BASE"))',
        ),
      },
      ["GET /b", "GET /{?BASE}/a"],
      ["unmounted-router app.py:3", "unresolved-path app.py:6", "incomplete /", "incomplete /"],
    ));

  test("forms and files are no JSON body, and a class that is depended on gives its parameters", async () => {
    const api = await extract({
      "app.py": text(
        FASTAPI,
        "app = FastAPI()",
        "class Paging:",
        "    def __init__(self, skip: int = 0): ...",
        '@app.post("/a")',
        "def a(file: UploadFile, more: list[UploadFile], name: str = Form(), paging: Paging = Depends()): ...",
      ),
    });
    expect(signaturesOf(api)).toEqual(["POST /a null -> null"]);
    expect(parametersOf(api)).toEqual([["query skip?: integer"]]);
  });

  test("an alias generator that cannot be run leaves the model open, and a type alias may need itself", async () => {
    const api = await extract({
      "app.py": text(
        FASTAPI,
        "import pydantic, names",
        'Tree = list["Tree"]',
        "class A(pydantic.BaseModel, alias_generator=names.odd):",
        "    a_b: Tree",
        '@FastAPI().get("/a")',
        "def a() -> A: ...",
      ),
    });
    expect(dtosOf(api)).toEqual({ A: "a_b: unknown[], ..." });
  });
});

test("FastAPI's responses give the model of a route that declares no other", async () => {
  const api = await extract({
    "main.py": text(
      FASTAPI,
      "from pydantic import BaseModel",
      "class Reply(BaseModel):",
      "    text: str",
      "class Problem(BaseModel):",
      "    why: str",
      "app = FastAPI()",
      '@app.get("/a", response_model=None, responses={404: {"model": Problem}, 200: {"model": Reply}})',
      "def a(): return stream()",
    ),
  });
  expect(signaturesOf(api)).toEqual(["GET /a null -> Reply"]);
});

describe("routes that are not declared by the router's own decorator", () => {
  const main = text(FASTAPI, "from pets import router", "app = FastAPI()", 'app.include_router(router, prefix="/api")');
  const pets = (...lines: string[]) => text(FASTAPI, 'router = APIRouter(prefix="/pets")', ...lines);

  test("a decorator that is handed a method of the router", () =>
    expectRoutes(
      {
        "main.py": main,
        "pets.py": pets("from guard import guarded", '@guarded(router.get, "")', "def all(): ..."),
        "extra.py": text(
          "from guard import guarded",
          "from pets import router",
          '@guarded(router.put, "/{id}")',
          "def put(id): ...",
        ),
        "guard.py": text(
          "def guarded(method, path, **options):",
          "    def decorate(handler):",
          "        return method(path, **options)(handler)",
          "    return decorate",
        ),
      },
      ["GET /api/pets", "PUT /api/pets/{id}"],
    ));

  test("a router that is handed to a library is incomplete", () =>
    expectRoutes(
      { "main.py": main, "pets.py": pets("from crud_library import fill", "fill(router)") },
      [],
      ["no-endpoints", "unread-routes pets.py:4", "incomplete /api/pets"],
    ));
});

describe("where modules and prefixes come from", () => {
  test("a script's folder is on the module path, although it has an __init__.py", () =>
    expectRoutes(
      {
        "app/__init__.py": "",
        "app/main.py": text(
          FASTAPI,
          "import pets.api as pets",
          'FastAPI().include_router(pets.router, prefix="/pets")',
        ),
        "app/pets/api.py": text(FASTAPI, "router = APIRouter()", '@router.get("/")', "def all(): ..."),
      },
      ["GET /pets"],
    ));

  test("a setting keeps its default when it is trimmed", () =>
    expectRoutes(
      {
        "main.py": text(
          FASTAPI,
          "import os",
          "app = FastAPI()",
          '@app.get("/" + os.getenv("BASE", "/shop/").strip("/") + "/pets")',
          "def all(): ...",
        ),
      },
      ["GET /shop/pets"],
    ));

  test("an app that is dispatched to itself, beside a copy of the framework", () =>
    expectRoutes(
      {
        "app.py": text(
          "from flask import Flask",
          "from werkzeug.middleware.dispatcher import DispatcherMiddleware",
          "app = Flask(__name__, static_folder=None)",
          '@app.get("/pets")',
          "def all(): ...",
          'app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {app.config["ROOT"]: app})',
        ),
        "libs/flask_restx/api.py": text("import flask", "def init(app, bp):", "    app.register_blueprint(bp)"),
      },
      ["GET /pets"],
    ));
});
