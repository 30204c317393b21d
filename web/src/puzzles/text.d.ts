// The build makes a `.maze` file a module that gives its text.
declare module "*.maze" {
  const text: string;
  export default text;
}
