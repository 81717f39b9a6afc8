/** Made from the schema at build time by build/schema-validator.ts. */
declare module "*.schema.json?validator" {
  import type { ValidateFunction } from "ajv";

  const validate: ValidateFunction;
  export default validate;
}
