// The build script puts these in as text.

declare module "*?text" {
  const text: string;
  export default text;
}
