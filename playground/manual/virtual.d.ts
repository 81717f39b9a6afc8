declare module "virtual:manual" {
  const manual: import("../../build/manual-model.ts").Manual;
  export default manual;
}
