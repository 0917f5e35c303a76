// What links need of pako. It is fetched only for them.

export { deflate, Inflate } from "pako";
