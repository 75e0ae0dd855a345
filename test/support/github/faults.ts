/** Answers for `github.fail({ with })`. Each is `{ status, headers, body }`, or a function of the request to one. */
export const FAULTS = {
  /** The socket closes with no answer. */
  dropped: { drop: "before-headers" },
  /** The socket closes halfway through the body. */
  cutShort: { drop: "in-body" },
  serverError: { status: 500, body: { message: "Server Error" } },
  timeout: { status: 502, body: { message: "We couldn't respond to your request in time." } },
  expiredToken: { status: 401, body: { message: "Bad credentials" } },
  denied: {
    status: 403,
    headers: { "x-accepted-github-permissions": "contents=read" },
    body: { message: "Resource not accessible by personal access token" },
  },
  saml(request) {
    const message = "Resource protected by organization SAML enforcement.";
    const headers = { "x-github-sso": "required; url=https://github.com/orgs/acme/sso?authorization_request=1" };
    const errors = [{ type: "FORBIDDEN", path: ["repository"], message }];
    return request.isGraphql
      ? { headers, body: { data: { repository: null }, errors } }
      : { status: 403, headers, body: { message } };
  },
  rateLimit(request) {
    const message = "API rate limit exceeded.";
    const headers = { "x-ratelimit-remaining": "0" };
    return request.isGraphql
      ? { headers, body: { errors: [{ type: "RATE_LIMITED", message }] } }
      : { status: 403, headers, body: { message } };
  },
  secondaryLimit: (seconds) => ({
    status: 403,
    headers: { "retry-after": String(seconds) },
    body: { message: "You have exceeded a secondary rate limit." },
  }),
};
