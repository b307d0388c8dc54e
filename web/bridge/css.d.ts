// The bundler hands a style sheet over as text.
declare module "*.css" {
  const text: string;
  export default text;
}

/** The build copies a font, and gives its path. */
declare module "*.woff2" {
  const path: string;
  export default path;
}
