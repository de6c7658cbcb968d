import { describe, expect, test } from "vitest";
import {
  bindingsOf,
  factsOf,
  gapsOf,
  portsOf,
  queriesOf,
  requestsOf,
  responsesOf,
  slashesOf,
} from "./facts-support.js";

const HEADER = `from enum import Enum, StrEnum, auto
from typing import Annotated, Any, Literal, Optional
from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request
from fastapi.responses import JSONResponse
from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator
from pydantic.alias_generators import to_camel
`;
const fastApi = (code: string, app = "FastAPI()") => factsOf({ "main.py": `${HEADER}app = ${app}\n${code}` });
const bodyOf = async (model: string) =>
  requestsOf(await fastApi(`${model}\n@app.post("/a")\ndef add(pet: Pet): ...`))["POST /a"];
const flask = (code: string) =>
  factsOf({ "app.py": `from flask import Flask, Blueprint, jsonify, request\napp = Flask(__name__)\n${code}` });

describe("what a Pydantic model refuses", () => {
  test("fields with no default, and values outside an enum", async () => {
    expect(
      await bodyOf(`
class Kind(str, Enum):
    CAT = "cat"
    DOG = "dog"
class Mood(StrEnum):
    CALM = auto()
class Owner(BaseModel):
    id: int
class Pet(BaseModel):
    name: str = Field(..., min_length=1)
    nick: Optional[str]
    legs: int = 4
    tags: list[Literal["wild", "tame"]] = Field(default_factory=list)
    kind: Kind
    mood: Mood | None = None
    size: str = Field("s", pattern="^(s|m)$")
    owner: Owner`),
    ).toBe(
      '{name!: string, nick!: string, legs: integer, tags: list<"wild"|"tame">, kind!: "cat"|"dog", mood: "calm", size: "s"|"m", owner!: {id!: integer}}',
    );
  });

  test("Optional with no default is not required where Pydantic 1 may be in use", async () => {
    const main = `from typing import Optional\nfrom fastapi import FastAPI\nfrom pydantic import BaseModel
class Pet(BaseModel):\n    nick: Optional[str]\napp = FastAPI()\n@app.post("/a")\ndef add(pet: Pet): ...`;
    const under = async (requirement: string) =>
      requestsOf(await factsOf({ "main.py": main, "requirements.txt": requirement }));
    expect(await under("pydantic==1.10.2\n# pydantic>=2")).toEqual({ "POST /a": "{nick: string}" });
    expect(await under("pydantic[email]>=2.5")).toEqual({ "POST /a": "{nick!: string}" });
  });

  test("aliases, and declared names where they are read too", async () => {
    expect(
      await bodyOf(`
class Pet(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)
    pet_name: str
    age: int = Field(validation_alias=AliasChoices("years", "yrs"))`),
    ).toBe("{petName/pet_name!: string, years/yrs/age!: integer}");
  });

  test("the list in a validator", async () => {
    expect(
      await bodyOf(`
class Pet(BaseModel):
    size: Optional[str] = None
    mood: str = "calm"
    @field_validator("size")
    @classmethod
    def check_size(cls, v):
        """Sizes."""
        if v is not None:
            sizes = ["small", "big"]
            if v.lower() not in sizes:
                raise ValueError("size")
        return v
    @field_validator("mood")
    @classmethod
    def check_mood(cls, v):
        if v == "legacy":
            return "calm"
        if v not in ("calm", "wild"):
            raise ValueError("mood")
        return v`),
    ).toBe('{size: "small"i|"big"i, mood: string}');
  });

  test.each([
    [
      "a validator that runs first",
      '    @model_validator(mode="before")\n    def fix(cls, data): return data',
      "{size: ?, ...}",
    ],
    [
      "a field's validator that runs first",
      '    @field_validator("size", mode="before")\n    def fix(cls, v): return v',
      "{size!: ?}",
    ],
    ["extra fields", '    model_config = ConfigDict(extra="allow")', "{size: ?, ...}"],
    ["a generator with no source", "    model_config = ConfigDict(alias_generator=spell)", "{size: ?, ...}"],
  ])("%s leaves it unchecked", async (_, member, expected) => {
    expect(await bodyOf(`class Pet(BaseModel):\n    size: Literal["big"]\n${member}`)).toBe(expected);
  });

  test("a table of SQLModel is not validated", async () => {
    expect(await bodyOf("from sqlmodel import SQLModel\nclass Pet(SQLModel, table=True):\n    name: str")).toBe(
      "{name: ?}",
    );
  });

  test("how each body is bound", async () => {
    const facts = await fastApi(`
class Pet(BaseModel, extra="forbid"):
    name: str
current = Depends(lambda: 1)
@app.post("/strict")
def strict(pet: Pet, user: Pet = current): ...
@app.post("/optional")
def optional(pet: Pet | None = None): ...
@app.post("/raw")
async def raw(pet: Pet, request: Request): return await request.json()
@app.post("/parts")
def parts(pet: Pet, note: str = Body("")): ...
@app.post("/keys")
def keys(data: dict): return data.get("a"), data["b"]`);
    expect(requestsOf(facts)).toEqual({
      "POST /keys": "{a: ?, b: ?}",
      "POST /optional": "{name!: string}",
      "POST /parts": "{pet!: {name!: string}, note: string}",
      "POST /raw": "{name!: string, ...}",
      "POST /strict": "{name!: string}",
    });
    expect(bindingsOf(facts)).toEqual({
      "POST /keys": "validates closedQuery",
      "POST /optional": "refusesUnknown validates optionalBody closedQuery",
      "POST /parts": "validates closedQuery",
      "POST /raw": "validates closedQuery",
      "POST /strict": "refusesUnknown validates closedQuery",
    });
  });
});

test("FastAPI's query is whole until something else may read it", async () => {
  const facts = await fastApi(`
from paging import params
def tenant(org: str): ...
def address(request: Request): return request.client.host
router = APIRouter(prefix="/shared", dependencies=[Depends(tenant)])
@router.get("")
def shared(page: int = 1): ...
app.include_router(router)
@app.get("/plain")
def plain(q: str, order: Literal["asc", "desc"] = Query("asc", alias="sortOrder")): ...
@app.get("/logged")
def logged(request: Request): return address(request)
@app.get("/raw")
def raw(request: Request): return request.query_params.get("x")
@app.get("/library")
def library(paging=Depends(params)): ...`);
  expect(queriesOf(facts)).toEqual({
    "GET /library": "...",
    "GET /logged": "",
    "GET /plain": 'q!: string, sortOrder: "asc"|"desc"',
    "GET /raw": "...",
    "GET /shared": "page: integer, org!: string",
  });
});

describe("what FastAPI sends", () => {
  const MODEL = "class Pet(BaseModel):\n    pet_name: str = Field(alias='petName')\n";

  test("a model has its aliases, unless it is dumped or the route says otherwise", async () => {
    const facts = await fastApi(`${MODEL}
@app.get("/model")
def model() -> Pet: ...
@app.get("/names", response_model=Pet, response_model_by_alias=False)
def names(): ...
@app.get("/dumped")
def dumped():
    result = Pet(petName="a").model_dump()
    result["age"] = 1
    return result
@app.get("/bypassed", response_model=Pet)
def bypassed(): return JSONResponse({"other": 1})
@app.get("/failed", response_model=Pet)
def failed(): return JSONResponse({"detail": "no"}, status_code=404)`);
    expect(responsesOf(facts)).toEqual({
      "GET /bypassed": "{petName: string, ...}",
      "GET /dumped": "{pet_name: string, age: ?}",
      "GET /failed": "{petName: string}",
      "GET /model": "{petName: string}",
      "GET /names": "{pet_name: string}",
    });
  });

  test("a dictionary is closed only when all that fills it was seen", async () => {
    const facts = await fastApi(`
STATE = {"running": False}
def wrap(f):
    def inner(): return {"data": f()}
    return inner
def summary() -> dict[str, Any]: return {"totals": {"ok": 1}}
def fill(target) -> Report: ...
@app.get("/helper")
def helper(): return summary()
@app.get("/global")
def state(): return STATE
@app.get("/filled")
def filled():
    result = {"a": 1}
    fill(result)
    return result
@app.get("/wrapped")
@wrap
def wrapped(): return {"a": 1}`);
    expect(responsesOf(facts)).toEqual({
      "GET /filled": "{a: number, ...}",
      "GET /global": "{running: boolean, ...}",
      "GET /helper": "{totals: {ok: number}}",
      "GET /wrapped": "{a: number, ...}",
    });
  });

  test.each([
    ["sets a header", 'response.headers["x"] = "1"', "{a: number}"],
    ["reads the body", "body = json.loads([part async for part in response.body_iterator][0])", "{a: number, ...}"],
  ])("a middleware that %s", async (_, line, expected) => {
    const facts = await fastApi(`
@app.middleware("http")
async def around(request, call_next):
    response = await call_next(request)
    ${line}
    return response
@app.get("/a")
def a(): return {"a": 1}`);
    expect(responsesOf(facts)).toEqual({ "GET /a": expected });
  });
});

describe("a slash at the end", () => {
  const ROUTES = `
router = APIRouter(prefix="/pets")
@router.get("/")
def pets(): ...
@router.post("")
@router.post("/")
def add(): ...
@router.get("/{id}")
def pet(id: int): ...
app.include_router(router)`;
  const slashes = (form: string) => ({
    "GET /pets": `without slash ${form}`,
    "POST /pets": "served",
    "GET /pets/{id}": `with slash ${form}`,
  });

  test("is redirected by FastAPI", async () => expect(slashesOf(await fastApi(ROUTES))).toEqual(slashes("redirected")));

  test("counts without redirects, and under files at the root", async () => {
    expect(slashesOf(await fastApi(ROUTES, "FastAPI(redirect_slashes=False)"))).toEqual(slashes("refused"));
    const files = '\nfrom fastapi.staticfiles import StaticFiles\napp.mount("/", StaticFiles(directory="web"))';
    expect(slashesOf(await fastApi(ROUTES + files))).toEqual(slashes("refused"));
  });

  test("does not count behind a middleware that takes it off", async () => {
    const middleware = `
class Trim:
    async def __call__(self, scope, receive, send):
        scope["path"] = scope["path"].rstrip("/")
app.add_middleware(Trim)`;
    const facts = await fastApi(ROUTES + middleware, "FastAPI(redirect_slashes=False)");
    expect(Object.values(slashesOf(facts))).toEqual(["served", "served", "served"]);
  });

  test("is added by Flask, but not taken off", async () => {
    const routes =
      '@app.get("/a")\ndef a(): ...\n@app.get("/b/")\ndef b(): ...\n@app.get("/c", strict_slashes=False)\ndef c(): ...\n';
    expect(slashesOf(await flask(routes))).toEqual({
      "GET /a": "with slash refused",
      "GET /b": "served",
      "GET /c": "served",
    });
    expect(slashesOf(await flask(`${routes}app.url_map.strict_slashes = False`))["GET /a"]).toBe("served");
  });
});

test("Flask's bodies, queries and rows", async () => {
  const facts = await flask(`
from flask_sqlalchemy import SQLAlchemy
db = SQLAlchemy(app)
class Pet(db.Model):
    id = db.Column(db.Integer)
    def to_dict(self): return {"id": self.id, "pet_name": self.name}
@app.get("/pets")
def pets():
    page = request.args.get("page", 1, type=int)
    return jsonify([pet.to_dict() for pet in Pet.query.filter_by(page=page).all()])
@app.post("/pets")
def add():
    data = request.get_json() or {}
    if "name" not in data: return {"error": "name"}, 400
    return Pet.query.get_or_404(data.get("owner_id")).to_dict()
@app.put("/pets")
def change():
    data = request.json
    save(data["id"], data, request.args.to_dict())`);
  expect(requestsOf(facts)).toEqual({
    "GET /pets": "?",
    "POST /pets": "{name!: ?, owner_id: ?}",
    "PUT /pets": "{id: ?, ...}",
  });
  expect(responsesOf(facts)).toEqual({
    "GET /pets": "list<{id: ?, pet_name: ?}>",
    "POST /pets": "{id: ?, pet_name: ?}",
    "PUT /pets": "?",
  });
  expect(queriesOf(facts)).toEqual({ "GET /pets": "page: integer", "POST /pets": "", "PUT /pets": "..." });
});

test("ports", async () => {
  const route = '@app.get("/a")\ndef a(): ...\n';
  expect(portsOf(await fastApi(route))).toEqual([[]]);
  expect(
    portsOf(await fastApi(`${route}import os, uvicorn\nuvicorn.run("main:app", port=int(os.getenv("PORT", "8001")))`)),
  ).toEqual([[8001]]);
  expect(portsOf(await flask(`${route}app.run(debug=True)`))).toEqual([[5000]]);
});

test("an application is a gap when it goes to unknown code, and not when it is served or extended", async () => {
  const route = 'import importlib, uvicorn\nfrom mangum import Mangum\n@app.get("/a")\ndef a(): ...\n';
  expect(gapsOf(await fastApi(`${route}uvicorn.run(app)\nhandler = Mangum(app)\nprint(app)`))).toEqual([]);
  expect(gapsOf(await fastApi(`${route}importlib.import_module(name()).register(app)`))).toEqual([
    "routes-unread / main.py:12",
  ]);
});

test("a validator's list that is made from an enum", async () => {
  expect(
    await bodyOf(`
class Size(Enum):
    SMALL = "small"
    BIG = "big"
def values_of(members): return [member.value for member in members]
class Pet(BaseModel):
    size: str
    @field_validator("size")
    def known(cls, v):
        if v not in values_of(Size): raise ValueError("size")
        return v`),
  ).toBe('{size!: "small"|"big"}');
});

test("a service's first state rules out no response", async () => {
  const facts = await fastApi(`
class Job:
    def __init__(self): self.phase = "idle"
    def report(self):
        if self.phase == "idle": return {"idle": 1}
        return {"progress": 1}
job = Job()
@app.get("/job")
def report(): return job.report()`);
  expect(responsesOf(facts)).toEqual({ "GET /job": "{idle: number, progress: number}" });
});

describe("routers are found", () => {
  const ROUTER = 'from fastapi import APIRouter\nrouter = APIRouter()\n@router.get("/pets")\ndef pets(): ...\n';
  const found = (facts) => [facts.operations.map(({ path }) => path), gapsOf(facts)];

  test("under a prefix from a proxy for the settings", async () => {
    const facts = await fastApi(`${ROUTER}
from pydantic_settings import BaseSettings
class Settings(BaseSettings):
    PREFIX: str = "/v1"
class Live:
    def __init__(self, stored): object.__setattr__(self, "_stored", stored)
    def __getattr__(self, name): return getattr(self._stored, name)
app.include_router(router, prefix=Live(Settings()).PREFIX)`);
    expect(found(facts)).toEqual([["/v1/pets"], []]);
  });

  test("under an unknown prefix, when such a proxy holds nothing yet", async () => {
    const facts = await fastApi(`${ROUTER}
class Live:
    def __init__(self): self._stored = {}
    def __getattr__(self, name): return self._stored.get(name)
app.include_router(router, prefix=Live().PREFIX)`);
    expect(found(facts)[0]).toEqual(["/{?PREFIX}/pets"]);
  });

  test("from the folder of a manifest, though that is a package", async () => {
    const facts = await factsOf({
      "shop/requirements.txt": "fastapi",
      "shop/__init__.py": "",
      "shop/web/__init__.py": "",
      "shop/web/pets.py": ROUTER,
      "shop/web/start.py":
        'from fastapi import FastAPI\nfrom web.pets import router\napp = FastAPI()\napp.include_router(router, prefix="/v1")',
    });
    expect(found(facts)).toEqual([["/v1/pets"], []]);
  });

  test("but not in an application that is made only for its schema", async () => {
    const facts = await fastApi(`${ROUTER}
app.include_router(router)
def export():
    part = FastAPI()
    part.include_router(router, prefix="/docs")
    print(part.routes)`);
    expect(found(facts)).toEqual([["/pets"], []]);
  });
});

test.each([
  ["sets a header", 'response["X-Id"] = "1"', "{id: number}"],
  ["replaces the content", "response.content = wrap(response.content)", "{id: number, ...}"],
])("Django's response behind a middleware that %s", async (_, line, expected) => {
  const facts = await factsOf({
    "settings.py": 'ROOT_URLCONF = "urls"\nMIDDLEWARE = ["urls.Around"]',
    "urls.py": `from django.http import JsonResponse\nfrom django.urls import path
class Around:
    def process_response(self, request, response):
        ${line}
def pet(request): return JsonResponse({"id": 1})
urlpatterns = [path("pet", pet)]`,
  });
  expect(responsesOf(facts)).toEqual({ "ANY /pet": expected });
});
