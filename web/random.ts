/** Letters and digits that no other tab will pick. Plain HTTP has no crypto.randomUUID. */
export const randomId = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
