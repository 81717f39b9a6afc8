/** Made at build time by build/icon-shapes.ts. */
declare module "virtual:icon-shapes" {
  const shapes: ReadonlyMap<string, string>;
  export default shapes;
}
