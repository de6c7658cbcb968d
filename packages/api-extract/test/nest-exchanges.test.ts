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

const IMPORTS = `import { Body, Controller, DefaultValuePipe, Get, Module, ParseIntPipe, Post, Query, RequestMapping, RequestMethod, Res,
    UseGuards, UseInterceptors, UsePipes, ValidationPipe } from "@nestjs/common";
  import { APP_INTERCEPTOR, APP_PIPE, NestFactory } from "@nestjs/core";
  import { IsIn, IsOptional, IsString } from "class-validator"; import { map, tap } from "rxjs"; import { z } from "zod";
  class Pet { @IsString() name: string; @IsOptional() @IsIn(["cat", "dog"]) kind?: string; }`;

const nest = (actions: string, { code = "", setup = "", providers = "", adapter = "", files = {} } = {}) =>
  factsOf({
    "main.ts": `${IMPORTS} ${code}
      @Controller() class Pets { ${actions} }
      @Module({ controllers: [Pets], providers: [${providers}] }) class App {}
      async function boot() { const app = await NestFactory.create(App, ${adapter}); ${setup}; await app.listen(process.env.PORT ?? 3001); }
      boot();`,
    ...files,
  });
const ADD = '@Post("a") add(@Body() pet: Pet) {}';
const pipe = (options = "") => ({ setup: `app.useGlobalPipes(new ValidationPipe(${options}))` });
const summary = (facts) =>
  `${requestsOf(facts)["POST /a"]} ${bindingsOf(facts)["POST /a"].replace(/ ?closedQuery/, "")}`.trim();

describe("a DTO's rules hold only where a pipe applies them", () => {
  const [CHECKED, UNCHECKED] = ['{name!: ?, kind: "cat"|"dog", ...} validates', "{name: ?, kind: ?, ...}"];
  test.each([
    ["no pipe", ADD, {}, UNCHECKED],
    ["a global pipe", ADD, pipe(), CHECKED],
    ["a provider", ADD, { providers: "{ provide: APP_PIPE, useClass: ValidationPipe }" }, CHECKED],
    ["the method's pipe", `@UsePipes(ValidationPipe) ${ADD}`, {}, CHECKED],
    ["the parameter's pipe", '@Post("a") add(@Body(new ValidationPipe()) pet: Pet) {}', {}, CHECKED],
    ["a whitelist", ADD, pipe("{ whitelist: true }"), '{name!: ?, kind: "cat"|"dog"} validates'],
    [
      "a strict whitelist",
      ADD,
      pipe("{ whitelist: true, forbidNonWhitelisted: true }"),
      '{name!: ?, kind: "cat"|"dog"} refusesUnknown validates',
    ],
    ["an option that skips rules", ADD, pipe("{ skipMissingProperties: true }"), UNCHECKED],
    ["options that cannot be read", ADD, pipe("options()"), UNCHECKED],
    ["a type that is no class", '@Post("a") add(@Body() pet: Readonly<Pet>) {}', pipe(), UNCHECKED],
    [
      "a pipe of the project's",
      `@UsePipes(Trim) ${ADD}`,
      { ...pipe(), code: "class Trim { transform(value) { return trim(value); } }" },
      UNCHECKED,
    ],
    [
      "a guard that fills the body",
      `@UseGuards(Owner) ${ADD}`,
      {
        ...pipe(),
        code: 'class Owner { canActivate(context) { context.switchToHttp().getRequest().body.name = "x"; } }',
      },
      UNCHECKED,
    ],
  ])("%s", async (_, actions, options, expected) => expect(summary(await nest(actions, options))).toBe(expected));

  test("a class that is imported as a type is not there at run time", async () => {
    const files = {
      "toy.ts": 'import { IsString } from "class-validator"; export class Toy { @IsString() name: string; }',
    };
    const toy = async (code: string) =>
      summary(await nest('@Post("a") add(@Body() toy: Toy) {}', { ...pipe(), code, files }));
    expect(await toy('import { Toy } from "./toy";')).toBe("{name!: ?, ...} validates");
    expect(await toy('import type { Toy } from "./toy";')).toBe("{name: ?, ...}");
  });

  test("a subclass keeps the conditions of a field that it declares again", async () => {
    const code = "class Cat extends Pet { @IsString() kind: string; }";
    expect(summary(await nest('@Post("a") add(@Body() cat: Cat) {}', { ...pipe(), code }))).toBe(
      "{name!: ?, kind: ?, ...} validates",
    );
  });

  test("a pipe that applies a schema is run", async () => {
    const code = `class Zod { constructor(private schema) {}
      transform(value) { const result = this.schema.safeParse(value); if (!result.success) throw new Error(); return result.data; } }`;
    const facts = await nest('@Post("a") add(@Body(new Zod(z.object({ id: z.number() }))) pet: unknown) {}', { code });
    expect(summary(facts)).toBe("{id!: number} validates");
  });

  test("a parameter is required by a pipe that parses it", async () => {
    const facts = await nest(`@Get("a") all(@Query("page", ParseIntPipe) page: number, @Query("q") q: string,
      @Query("size", new DefaultValuePipe(9), ParseIntPipe) size: number) {}`);
    expect(queriesOf(facts)).toEqual({ "GET /a": "page!: number, q: string, size: number" });
  });
});

describe("responses", () => {
  const ONE = '@Get("a") one() { return { id: 1 }; }';
  const interceptor = (operator: string) =>
    `class Around { intercept(context, next) { return next.handle().pipe(${operator}); } }`;
  const [WRAP, LOG] = [interceptor("map((data) => ({ data }))"), interceptor("tap(console.log)")];
  test.each([
    [ONE, {}, "{id: number}"],
    [ONE, { code: LOG, setup: "app.useGlobalInterceptors(new Around())" }, "{id: number}"],
    [ONE, { code: WRAP, setup: "app.useGlobalInterceptors(new Around())" }, "{id: number, ...}"],
    [ONE, { code: WRAP, providers: "{ provide: APP_INTERCEPTOR, useClass: Around }" }, "{id: number, ...}"],
    [`@UseInterceptors(Around) ${ONE}`, { code: WRAP }, "{id: number, ...}"],
    ['@Get("a") one(@Res() res) { res.status(200).json({ id: 1 }); }', {}, "{id: number}"],
    ['@Get("a") one(): Pet { return load(); }', {}, '{name: string, kind: "cat"|"dog", ...}'],
  ])("%s %j", async (actions, options, expected) => {
    expect(responsesOf(await nest(actions, options))).toEqual({ "GET /a": expected });
  });
});

test("the port, and the adapter's view of a slash at the end", async () => {
  const code = 'import { FastifyAdapter } from "@nestjs/platform-fastify";';
  expect(portsOf(await nest(ADD))).toEqual([[3001]]);
  expect(slashesOf(await nest(ADD))).toEqual({ "POST /a": "served" });
  expect(slashesOf(await nest(ADD, { code, adapter: "new FastifyAdapter()" }))).toEqual({
    "POST /a": "with slash refused",
  });
});

describe("what the global prefix excludes", () => {
  const ACTIONS = `@Get("hooks") a() {} @Get("hooks/:id") b() {} @Get("hooksmith") c() {}
    @RequestMapping({ path: "hooks/paid/late", method: RequestMethod.POST }) d() {}`;
  const excluding = (entry: string) => nest(ACTIONS, { setup: `app.setGlobalPrefix("api", { exclude: [${entry}] })` });
  test.each([
    ['"hooks"', ["/hooks"]],
    ['"/hooks/"', []],
    ['"HOOKS/:any"', ["/hooks/{id}"]],
    ['"hooks/*rest"', ["/hooks/paid/late", "/hooks/{id}"]],
    ['"hooks/(.*)"', ["/hooks/paid/late", "/hooks/{id}"]],
    ['"hooks{/*rest}"', ["/hooks", "/hooks/paid/late", "/hooks/{id}"]],
    ['"hooks{*rest}"', ["/hooks", "/hooks/paid/late", "/hooks/{id}", "/hooksmith"]],
    ['{ path: "hooks/*rest", method: RequestMethod.POST }', ["/hooks/paid/late"]],
  ])("%s", async (entry, expected) => {
    const facts = await excluding(entry);
    const bare = facts.operations.map(({ path }) => path).filter((path) => !path.startsWith("/api"));
    expect([...bare.toSorted(), ...gapsOf(facts)]).toEqual(expected);
  });

  test.each(["...publicPaths()", '"hooks/(paid|late)"'])("%s is a gap", async (entry) => {
    expect(gapsOf(await excluding(entry))).toEqual(["routes-unread / main.ts:9"]);
  });
});

test("an application that is handed to a library is a gap", async () => {
  const facts = await nest(ADD, { code: 'import { attach } from "some-cms";', setup: "attach(app)" });
  expect(gapsOf(facts)).toEqual(["routes-unread / main.ts:8"]);
  const code = 'import { IoAdapter } from "@nestjs/platform-socket.io";';
  expect(gapsOf(await nest(ADD, { code, setup: "app.useWebSocketAdapter(new IoAdapter(app))" }))).toEqual([]);
});

test("a module that is not there is a gap", async () => {
  const facts = await factsOf({
    "main.ts": `${IMPORTS}
      @Module({ imports: [require("./private/module").Private] }) class App {}
      NestFactory.create(App);`,
  });
  expect(gapsOf(facts)).toEqual(["routes-unread / main.ts:6"]);
});
