// Which model a language or a file is for.

/** Names of languages, and extensions of files. */
const NAMES = {
  raku: /^(raku|rakumod|rakutest|pm6|p6|t|perl6)$/i,
  smop: /^smop$/i,
  parrot: /^(pir|parrot)$/i,
  scheme: /^(scheme|scm|sls|ss|sps|sld)$/i,
};

export function modelOfLanguage(name: string): string | undefined {
  return Object.entries(NAMES).find(([, pattern]) => pattern.test(name))?.[0];
}

export function modelOfFile(address: string): string | undefined {
  return modelOfLanguage(address.match(/^[^?#]*\.(\w+)([?#]|$)/)?.[1] ?? "");
}
