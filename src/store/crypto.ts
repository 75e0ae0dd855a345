/** Loads on first use: a review that stores nothing would spend a twentieth of its time on it. */
export const nodeCrypto = () => process.getBuiltinModule("node:crypto");
