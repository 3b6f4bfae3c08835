// Sends requests to the /api/v1/tablet routes, with the tablet's token and language.

import { apiRequest, sendRequest } from "../floorcall/http.js";
import { saved } from "./store.js";

export { newIdempotencyKey, sleep } from "../floorcall/http.js";

export const tabletHeaders = () => ({ Authorization: `Bearer ${saved.token}`, "Accept-Language": saved.language });

export const request = (method, path, body, key) => apiRequest(method, `tablet${path}`, { headers: tabletHeaders(), body, key });

/** Send a queued tap. Unlike `request`, this tells a server error from no answer. */
export const sendTap = ({ path = "/taps", body, key }) => sendRequest("POST", `tablet${path}`, { headers: tabletHeaders(), body, key });
