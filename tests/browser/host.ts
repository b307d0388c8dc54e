// A static server for the site, which a test can make misbehave.

import { readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { test as base, type Page } from "@playwright/test";
import { expect, LESSON, Playground } from "./playground";

const DIST = new URL("../../dist/", import.meta.url);
const BUILD = readdirSync(DIST).find((name) => name.startsWith("assets-"))!;
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

export interface Host {
  url: string;
  /** The folder of the build that is deployed. */
  build: string;
  headers: Record<string, string>;
  types: Record<string, string>;
  /** Answers in place of the files. */
  fault?: (response: ServerResponse) => void;
  /** The files that the fault applies to, if not to all. */
  faultyPaths?: RegExp;
}

export const test = base.extend<{ host: Host }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads this pattern for the fixtures it needs
  host: async ({}, use) => {
    const host: Host = { url: "", build: BUILD, headers: {}, types: { ...TYPES } };
    const server = createServer((request, response) => {
      const path = request.url!.slice(1) || "index.html";
      if (host.fault && (host.faultyPaths?.test(path) ?? true)) return host.fault(response);
      if (path.startsWith("assets-") && !path.startsWith(host.build))
        return response.writeHead(404).end();
      const file = readFileSync(new URL(path.replace(host.build, BUILD), DIST));
      const type = host.types[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, {
        "Content-Type": type,
        "Cache-Control": "no-store",
        ...host.headers,
      });
      response.end(path.includes("/") ? file : file.toString().replaceAll(BUILD, host.build));
    });
    await new Promise<void>((resolve) => server.listen(0, "localhost", resolve));
    host.url = `http://localhost:${(server.address() as AddressInfo).port}/`;
    await use(host);
    server.closeAllConnections();
    server.close();
  },
});

export const unreachable = (response: ServerResponse): void => void response.destroy();

/** Visits the site, and waits until the deployed build is kept. */
export async function visitAndKeep(page: Page, host: Host): Promise<Playground> {
  const app = await new Playground(page).visit(host.url + LESSON);
  const isKept = (): Promise<boolean> =>
    page.evaluate(async (build) => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      const hasCache = (await caches.keys()).some((name) => name.endsWith(build));
      return hasCache && !installing && !waiting && active?.state === "activated";
    }, host.build);
  await expect.poll(isKept).toBe(true);
  return app;
}
