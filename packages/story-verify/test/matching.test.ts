import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { junit, story, verifyReported } from "./support.js";

const STORY = "story-0049-0014.md";

/** The rule that matched each scenario, or null. */
async function rules(titles, tests, { files = {}, ...options }: Record<string, unknown> = {}) {
  const text = story(titles, ["src/cart.ts"]).replace(/Scenario: (@\S+) /g, "$1\nScenario: ");
  const verdict = await verifyReported(
    { [STORY]: text, ...(files as object), results: junit("filler", ...tests) },
    { story: STORY, ...options },
  );
  expect(verdict.failures).toEqual(
    verdict.acCheckResults.filter(({ hasTest }) => !hasTest).map(({ scenario }) => `ac: '${scenario}' has no test`),
  );
  return verdict.acCheckResults.map(({ matchedBy }) => matchedBy ?? null);
}

describe("by title", () => {
  test.each([
    ["Falha — AC sem teste", "verify_falhaAcSemTeste(String)[1]", "title"],
    ["Ação não autorizada", "test_acao_nao_autorizada", "title"],
    ["Can't log in with OAuth2", "cant_log_in_with_oauth2", "title"],
    ["Eats <n> cucumbers", "eats 5 cucumbers", "title"],
    ["カートに追加する", "商品をカートに追加する", "title"],
    ["Adds an item", "CartTest$AddsAnItem#twice", "title"],
    ["Success", "testSuccess", "title"],
    ["Success", "logs success and stops", null],
    ["Valid cart", "invalid cart", null],
    ["Send a receipt", "does not send a receipt", null],
    ["Send the receipt email today", "shouldNotSendReceiptEmail", null],
    ["Does not send a receipt", "does not send a receipt", "title"],
    ["Sends a receipt", "sends a receipt when not a guest", "title"],
    ["Retries 3 times", "retries 30 times", null],
    ["Adds an item", "AddsAnItemTest#other", null],
    ["Adds an item", "adds an item [skipped]", null],
  ])("%s and %s", async (title, name, rule) => {
    expect(await rules([title], [name])).toEqual([rule]);
  });

  test("the test of a longer title does not prove the shorter one within it", async () => {
    expect(
      await rules(["Rejects an order", "Rejects an order without items"], ["rejects an order without items"]),
    ).toEqual([null, "title"]);
  });

  test("two scenarios with one title need two tests", async () => {
    expect(await rules(["Signs in", "Signs in"], ["signs in"])).toEqual(["title", null]);
    expect(await rules(["@test:works Signs in", "Signs in"], ["works", "signs in"])).toEqual(["mapping", "title"]);
    expect(await rules(["@test:gone Signs in", "Signs in"], ["signs in"])).toEqual([null, "title"]);
    expect(await rules(["Signs in", "Signs in"], ["admin signs in", "guest signs in"])).toEqual(["title", "title"]);
  });
});

describe("by phrase", () => {
  const TITLES = ["Checkout rejects an expired coupon politely", "Checkout sends the receipt email today"];

  test("three significant words in a row match, unless scenarios are strict", async () => {
    expect(await rules(TITLES, ["rejectsExpiredCoupon", "sendsReceipt"])).toEqual(["phrase", null]);
    expect(await rules(TITLES, ["rejectsExpiredCoupon"], { strictScenarios: true })).toEqual([null, null]);
  });

  test("words that another scenario has prove neither", async () => {
    expect(await rules([TITLES[0], "Refund rejects the expired coupon"], ["rejectsExpiredCoupon"])).toEqual([
      null,
      null,
    ]);
  });

  test("a test serves one scenario, and is given to the one with no other", async () => {
    const both = "rejectsExpiredCouponAndSendsReceiptEmail";
    expect(await rules(TITLES, [`${both}[1]`, `${both}[2]`])).toEqual(["phrase", null]);
    expect(await rules(TITLES, [both, "rejectsExpiredCoupon"])).toEqual(["phrase", "phrase"]);
    expect(await rules(TITLES, [`${TITLES[0]} and sends receipt email`])).toEqual(["title", null]);
  });

  test("as many scenarios are met as any sharing of the tests could meet", async () => {
    const phrases = ["red apple falls", "blue whale sings", "green frog jumps", "black cat sleeps"];
    const titles = phrases.map((phrase) => `${phrase} today`);
    const most = ([held, ...rest]: string[][], met: string[] = []): number =>
      held
        ? Math.max(
            most(rest, met),
            ...held.filter((each) => !met.includes(each)).map((each) => most(rest, [...met, each])),
          )
        : met.length;
    const property = fc.asyncProperty(fc.array(fc.subarray(phrases), { maxLength: 5 }), async (tests) => {
      const names = tests.map((held, index) => `case ${index} ${held.join(" also ")}`);
      expect((await rules(titles, names)).filter(Boolean)).toHaveLength(most(tests));
    });
    await fc.assert(property, { seed: 16, numRuns: 60 });
  });

  test("a look-alike does not stand in for the scenario's own skipped test", async () => {
    expect(await rules([TITLES[0]], [`${TITLES[0]} [skipped]`, "rejectsExpiredCoupon"])).toEqual([null]);
  });
});

describe("by tag or mapping", () => {
  test.each([
    [["One", "Two"], "story_0049_0014_ac2_works", [null, "tag"]],
    [["@GK-7 One", "@GK-1 Two"], "[story-0049-0014 GK-1] works", [null, "tag"]],
    [["One", "Two"], "Story00490014Test#ac1", ["tag", null]],
    [["One", "Two"], "ac1 works", [null, null]],
    [["One", "Two"], "story-0049-0015 AC-1", [null, null]],
    [["One", "Two"], "story-0049-0014 AC-12", [null, null]],
    [["One", "Two"], "story-0049-0014 AC-1, story-0049-0015 AC-2", ["tag", null]],
    [["@test:CartTest#works One", "@test:TaxTest#works Two"], "shop.CartTest#works()", ["mapping", null]],
  ])("%j and %s", async (titles, name, expected) => {
    expect(await rules(titles, [name])).toEqual(expected);
  });

  test("a mapping in the config is the only way to match its scenario", async () => {
    const scenarios = { "story-0049-0014": { "First one": "CartTest#works", "Second one": "gone" } };
    const files = { "x-story-verify.config.json": JSON.stringify({ scenarios }) };
    expect(await rules(["First one", "Second one"], ["works", "second one"], { files })).toEqual(["mapping", null]);
  });

  test("display names and tags come from the source, joined on class and method", async () => {
    const source = `package shop;
      @Tag("story-0049-0014") class CartTest {
        @Test @DisplayName("Adds " + "an item") void a() { check(); }
        @Test @Tag("AC-2") void b() { check(); }
        // @DisplayName("Is only a comment")
        @Test void c() { check(); }
        @Nested class Inner { @Test @DisplayName("Never ran") void a() { check(); } }
      }`;
    const files = { "src/test/java/shop/CartTest.java": source };
    const titles = ["Adds an item", "Second", "Is only a comment", "Never ran"];
    expect(
      await rules(
        titles,
        ["a", "b", "c"].map((name) => `shop.CartTest#${name}`),
        { files },
      ),
    ).toEqual(["title", "tag", null, null]);
  });
});

test("a listed test's display name may be joined from pieces", async () => {
  const file = "src/test/java/CartTest.java";
  const { failures } = await verifyReported({
    "story.md": story(["Adds an item"], ["src/cart.ts", file]),
    [file]: 'class CartTest { @Test @DisplayName("Adds "\n + "an item") void a() { check(); } }',
    results: junit("a"),
  });
  expect(failures).toEqual([]);
});

test("a story with no scenarios fails", async () => {
  expect((await verifyReported({ "story.md": "Files: `src/cart.ts`" })).failures).toEqual(["ac: no scenarios found"]);
});
