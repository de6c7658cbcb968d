import { validateCode } from "@x/seam-validator";
import { codeFindings } from "./code-project.js";

export const PETS = `CREATE TYPE mood AS ENUM ('calm', 'wild');
CREATE TABLE owners (id serial PRIMARY KEY, email text NOT NULL, joined_at date);
CREATE TABLE pets (
  id serial PRIMARY KEY,
  name text NOT NULL,
  kind text CHECK (kind IN ('cat', 'dog')),
  mood mood NOT NULL DEFAULT 'calm',
  tags jsonb,
  owner_id int CONSTRAINT pet_owner REFERENCES owners
);
CREATE TABLE vets (id serial PRIMARY KEY, city text);
CREATE TABLE visits (pet_id int REFERENCES pets, vet_id int REFERENCES vets, fee int);
CREATE TABLE toys (id serial PRIMARY KEY, label text);
CREATE VIEW cats AS SELECT id, name FROM pets;
CREATE FUNCTION feed(pet int, grams int DEFAULT 50) RETURNS void LANGUAGE sql AS 'SELECT 1';`;

export const dependingOn = (name: string) => ({ "package.json": JSON.stringify({ dependencies: { [name]: "1" } }) });

/** Every finding as `check subject`. A blocker starts with `!`. */
export async function subjects(files: Record<string, string>) {
  return codeFindings(await validateCode({ files })).map((finding) => finding.replace(/ @[^@]*$/, ""));
}

/** Code with `«wrong|right»` in it gives a faulty project and its sound twin. */
export async function twins(files: Record<string, string>) {
  const pick = (side: string) =>
    Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replace(/«([^|]*)\|([^»]*)»/g, side)]));
  return { wrong: await subjects(pick("$1")), right: await subjects(pick("$2")) };
}
