import { ask } from "../floorcall/server.js";
import { kept } from "./store.js";

export { newKey, pause } from "../floorcall/server.js";

export const headers = () => ({ Authorization: `Bearer ${kept.token}`, "Accept-Language": kept.language });

export const request = (method, path, body, key) => ask(method, `tablet${path}`, { headers: headers(), body, key });
