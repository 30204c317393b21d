// Serves `dist/` on loopback, until it is interrupted. esbuild's own command would end with its
// standard input.
import { context } from "esbuild";

const esbuild = await context({});
const { port } = await esbuild.serve({ host: "127.0.0.1", port: 8000, servedir: "dist" });
console.log(`The playground is at http://127.0.0.1:${port}`);
