// Starts the app, or says on the splash screen why it cannot be started.

const OLDEST = "Chrome 123, Firefox 128 or Safari 17.5";

function advice(error: unknown): string {
  if (typeof WebAssembly === "undefined")
    return "This browser has WebAssembly switched off. Allow it for this site, and reload the page.";
  if (error instanceof WebAssembly.CompileError || error instanceof SyntaxError)
    return `This browser refuses its code. It needs WebAssembly, and ${OLDEST} or later.`;
  return "Part of it could not be loaded. Check the connection, and reload the page.";
}

import("./app.js")
  .then((app) => app.default())
  .catch((error: unknown) => {
    document.querySelector(".splash")?.classList.add("failed");
    const message = `Clonescope cannot start. ${advice(error)}`;
    document.querySelector("#trouble")?.replaceChildren(message);
  });
