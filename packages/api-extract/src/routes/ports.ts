import { alternatives, withDefaults, type Value } from "@x/syntax";

/** The library calls that only turn a setting into a number or back, as in `Number(process.env.PORT ?? "3000")`. */
const CONVERSION = /^(Number|parseInt|int|Itoa|Atoi|Parse|valueOf)$/;

/** The ports in `8080`, `":8080"`, `"localhost:8080"` or `"http://+:80;https://+:443"`. */
export function portsOfText(text: string): number[] {
  return [...text.matchAll(/(?:^|:)(\d{2,5})(?=$|[/;,\s])/g)].map(([, port]) => Number(port));
}

/** The ports that an address may name, with every setting at its default. */
export function portsIn(address: Value | undefined): number[] {
  return (address ? alternatives(withDefaults(address)) : []).flatMap((option) => {
    if (option.kind === "literal") return portsOfText(String(option.value));
    if (option.kind === "text") {
      const last = option.parts.at(-1);
      return typeof last === "string" ? portsOfText(`host${last}`) : portsIn(last);
    }
    const call = option.kind === "opaque" ? option.call : undefined;
    if (call?.name === "JoinHostPort") return portsIn(call.args[1]);
    return call && CONVERSION.test(call.name) ? portsIn(call.args[0]) : [];
  });
}
