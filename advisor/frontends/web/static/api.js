// Calls to the server. An error has a message for the visitor and, if the server answered, a status.
import { identity, renewIdentity } from "./site.js";

const ANSWER_MILLISECONDS = 120_000;

function readBody(response) {
  if (!response.ok) return response.json().catch(() => ({})); // a proxy's refusal may not be JSON
  return response.status === 204 ? null : response.json();
}

async function request(method, path, body) {
  const headers = { ...(await identity()), ...(body && { "Content-Type": "application/json" }) };
  const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
  try {
    const response = await fetch(`api/${path}`, { method, headers, signal, body: JSON.stringify(body) });
    return { ok: response.ok, status: response.status, answer: await readBody(response) };
  } catch {
    throw new Error("The advisor cannot be reached. Try again in a moment.");
  }
}

// Call the API and return its answer, trying once more if a token had expired.
export async function call(method, path, body) {
  let result = await request(method, path, body);
  if (result.status === 401 && (await renewIdentity())) result = await request(method, path, body);
  if (result.ok) return result.answer;
  throw Object.assign(new Error(result.answer.detail ?? "Something went wrong. Try again in a moment."), { status: result.status });
}
