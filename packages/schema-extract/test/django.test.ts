import { expect, test } from "vitest";
import { columnsOf, factsOf, gapsOf } from "./support/facts.js";
import { catalogOf, fixtureFacts, generated, text, usesIn } from "./support/python.js";

const migration = (dependencies: string, ...operations: string[]) =>
  text(
    "from django.db import migrations, models",
    "class Migration(migrations.Migration):",
    `    dependencies = [${dependencies}]`,
    `    operations = [${operations.join(", ")}]`,
  );
const create = (name: string, options = "") =>
  `migrations.CreateModel("${name}", [("id", models.AutoField(primary_key=True))]${options})`;
const START = { "zoo/migrations/0001_start.py": migration("", create("Pet"), create("Toy")) };
const loudGaps = (facts) => gapsOf(facts).filter((gap) => !gap.startsWith("table-external"));

test.each(["models", "migrations"] as const)("%s agree with the database that Django makes", async (from) => {
  const facts = await fixtureFacts("django", from);
  expect(catalogOf(facts)).toEqual(generated("django")[from]);
  expect([loudGaps(facts), facts.diagnostics]).toEqual([[], []]);
});

test.each([
  ["a library's operation", 'audit.AddTrigger(model_name="pet")'],
  ["SQL that is known only at run time", 'migrations.RunSQL(sql_for("zoo_pet"))'],
])("%s is a gap on its table alone", async (_, operation) => {
  const facts = await factsOf({
    ...START,
    "zoo/migrations/0002_next.py": migration('("zoo", "0001_start")', operation),
  });
  expect(columnsOf(facts)).toEqual({ zoo_pet: "? id", zoo_toy: "id" });
});

test("an unmanaged model has a table that the migrations do not make", async () => {
  const { histories, tables } = await factsOf({
    "zoo/migrations/0001_start.py": migration(
      "",
      create("Pet"),
      create("Legacy", ', options={"managed": False, "db_table": "old"}'),
    ),
  });
  expect(Object.keys(tables)).toEqual(["zoo_pet"]);
  expect(histories[0].externalTables.filter((name) => !/^(auth|django)_/.test(name))).toEqual(["old"]);
});

test("a field with no migration is a mismatch, unless a library may store it otherwise", async () => {
  const { diagnostics } = await factsOf({
    ...START,
    "zoo/models.py": text(
      "from django.db import models",
      "from imagekit.models import ImageSpecField",
      "class Pet(models.Model):",
      "    name = models.TextField()",
      "    thumbnail = ImageSpecField()",
    ),
  });
  expect(diagnostics.map(({ ruleId, line }) => `${ruleId} ${line}`)).toEqual(["model-mismatch 4"]);
});

test("queries use fields through keywords, Q objects, strings and relations", async () => {
  const code = text(
    "from herd.models import Cow, Farmer",
    'Cow.objects.filter(Q(litres__gt=1) | ~Q(horns=2), owner__email__iexact=email).order_by("-tag")',
    "Cow.objects.annotate(total=Sum(x)).filter(total=3, owner__in=owners, pk=1)",
    "Cow.objects.get_or_create(owner_id=1, defaults={'litres': 2})",
    "get_object_or_404(Cow, bell=bell)",
    "Cow(tag=tag)",
    "Cow.objects.with_totals().filter(total=3)",
    "Farmer.objects.filter(animals__tag=tag)",
  );
  expect(await usesIn("django", code)).toEqual([
    "2 filter Cow.horns",
    "2 filter Cow.litres",
    "2 filter Cow.owner",
    "2 filter Farmer.email",
    "2 read Cow.tag",
    "3 filter Cow.owner",
    "4 filter Cow.owner_id",
    "4 write Cow.litres =2",
    "5 filter Cow.bell",
    "6 write Cow.tag",
    "8 filter Farmer.animals open",
  ]);
});
