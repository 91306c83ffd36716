// The service worker: keeps the site for offline use, and adds the headers that a host leaves out.
// Imports nothing from the page, and never sees a table.

import { dropOtherVersions, findCopy, isHashed, keepEverything } from "./copies";

declare const self: ServiceWorkerGlobalScope;

/** How long a poor connection may hold up a page of which there is a copy. */
const NETWORK_PATIENCE_MS = 3000;

const { registration } = self;
const pause = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));

async function install(): Promise<void> {
  // A new version replaces a working one only when it is whole. The first waits to be greeted, since the page needs the line.
  if (registration.active) await keepEverything();
  await self.skipWaiting();
}

/** The newest page if the host answers, so that a reload always brings the newest version. */
async function hostFirst(request: Request, file: string): Promise<Response> {
  const fetching = fetch(request, { cache: "no-cache" });
  const answer = await Promise.race([fetching.catch(() => undefined), pause(NETWORK_PATIENCE_MS)]);
  if (answer && answer.status < 400) return answer;
  return (await findCopy(file).catch(() => undefined)) ?? fetching;
}

async function copyFirst(request: Request, file: string): Promise<Response> {
  return (await findCopy(file).catch(() => undefined)) ?? fetch(request);
}

function withHeaders(response: Response, file: string): Response {
  // A redirect cannot be read, and the browser asks again at its end.
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(SITE.isolation)) headers.set(name, value);
  // A worker obeys the policy sent with its own script, not the one in the page's meta tag.
  if (isHashed(file)) headers.append("Content-Security-Policy", SITE.policy);
  const { body, status, statusText } = response;
  return new Response(body, { status, statusText, headers });
}

/** A page has said which version it runs. Answers with this one's, once all of it is kept. */
async function greet({ data: version, source }: ExtendableMessageEvent): Promise<void> {
  await keepEverything();
  // Chromium forgets the first request if the worker before this one is woken just then.
  if (registration.waiting) self.skipWaiting();
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(registration.scope)).length === 1;
  const newest = !registration.installing && !registration.waiting;
  if (alone && newest && version === SITE.version) await dropOtherVersions();
  source?.postMessage(SITE.version);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(greet(event)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const file = request.url.slice(registration.scope.length).replace(/[?#].*/, "") || "index.html";
  // Other pages in the same folder are not ours to change.
  if (!isHashed(file) && !SITE.files.includes(file)) return;
  const answer = isHashed(file) ? copyFirst(request, file) : hostFirst(request, file);
  event.respondWith(answer.then((response) => withHeaders(response, file)));
});
