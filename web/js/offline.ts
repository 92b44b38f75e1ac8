// The service worker of the full page. The cache holds one whole version. A reader who is online gets the
// server's index.html, and each other file is named by its version, so nobody gets a mixture.

/** tools/site/offline.js fills these in. A new version changes this script, which makes browsers install it. */
declare const VERSION: string;
declare const FILES: string[];

// TypeScript cannot have the types of a page and of a worker in one project.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** The origin's caches may also be other sites', or those of this one under another path. */
const PREFIX = `quadrinity ${scope} `;
const cacheName = PREFIX + VERSION;

async function install(): Promise<void> {
  const index = await fetch("index.html", { cache: "no-cache" });
  if (!(await index.clone().text()).includes(VERSION)) throw new Error("the server has another version");
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.filter((name) => name !== "index.html"));
  await cache.put("index.html", index);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request, name: string): Promise<Response> {
  const kept = await caches.match(name, { cacheName, ignoreVary: true });
  if (name !== "index.html") return kept ?? fetch(request);
  // The browser's own cache may have an index.html whose files it lacks.
  const fresh = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (fresh.type !== "error" && fresh.status < 500) return fresh;
  // Some servers redirect index.html, and a browser does not navigate to a response that says so.
  return kept ? new Response(kept.body, kept) : fresh;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (method === "GET" && url.startsWith(scope) && FILES.includes(name)) {
    event.respondWith(answer(event.request, name));
  }
});

export {};
