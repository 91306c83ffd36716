/** The user's country, such as "RU", as their language suggests it. Node 20 has no navigator. */
export function userRegion(): string | undefined {
  const locale = globalThis.navigator?.language ?? Intl.DateTimeFormat().resolvedOptions().locale;
  try {
    return new Intl.Locale(locale).maximize().region;
  } catch {
    // Some systems give a name that is no language tag, such as "en-US@posix".
    return undefined;
  }
}
