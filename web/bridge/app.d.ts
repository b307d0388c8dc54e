// The app's own script, which the build generates.
export default function start(): Promise<unknown>;
