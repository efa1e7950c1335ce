// Calls to the server. An error has a message for the visitor and, if the server answered, a status.
import { identity, renewIdentity } from "./site.js";

const ANSWER_MILLISECONDS = 120_000;

async function request(method, path, body) {
  const headers = { ...(await identity()), ...(body && { "Content-Type": "application/json" }) };
  const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
  try {
    const response = await fetch(`api/${path}`, { method, headers, signal, body: JSON.stringify(body) });
    // A proxy's refusal may not be JSON.
    const answer = response.ok ? response.status === 204 || (await response.json()) : await response.json().catch(() => ({}));
    return { ok: response.ok, status: response.status, answer };
  } catch {
    throw new Error("The advisor cannot be reached. Try again in a moment.");
  }
}

export async function call(method, path, body) {
  let result = await request(method, path, body);
  if (result.status === 401 && (await renewIdentity())) result = await request(method, path, body);
  if (result.ok) return result.answer;
  throw Object.assign(new Error(result.answer.detail ?? "Something went wrong. Try again in a moment."), { status: result.status });
}
