import * as z from "zod";

const logins = z.array(z.string().regex(/^[\w-]+(\[bot\])?$/, "Write a GitHub login, without the @.")).optional();

export const triageSchema = z.strictObject({
  bots: logins.describe("Further accounts whose conversation comments never need a response."),
  notBots: logins.describe("Bots whose conversation comments do need a response, such as an automated reviewer."),
});

export type TriageConfig = z.output<typeof triageSchema>;
