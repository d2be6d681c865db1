// A node whose every exchange is checked against its own OpenAPI description.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020.js';
import { startNode } from './node.mjs';

/** Clients must allow fields that they do not know. A test must not, or none would be described. */
function closeObjects(value) {
  if (typeof value !== 'object' || value === null) return;
  if (value.type === 'object' && value.properties) value.additionalProperties ??= false;
  Object.values(value).forEach(closeObjects);
}

export class Description {
  constructor(document) {
    this.document = structuredClone(document);
    closeObjects(this.document);
    this.ajv = addFormats(new Ajv({ strict: false, validateSchema: false }));
    this.ajv.addSchema(this.document, 'api');
  }

  /** `steps` lead from the document's root to a schema. */
  check(steps, value) {
    const pointer = steps.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/');
    const validate = this.ajv.getSchema(`api#/${pointer}`);
    assert.ok(validate, `${steps.join(' ')} is not described`);
    const faults = validate(value) ? [] : validate.errors;
    assert.deepEqual(faults, [], `${steps.join(' ')}: ${JSON.stringify(value)}`);
  }

  checkExchange(method, url, body, reply) {
    const fits = (path) => new RegExp(`^${path.replace(/{\w+}/g, '[^/]+')}(\\?|$)`).test(url);
    const path = Object.keys(this.document.paths).find(fits);
    const operation = this.document.paths[path]?.[method.toLowerCase()];
    if (reply.status >= 400) this.check(['components', 'schemas', 'Problem'], reply.body);
    if (reply.status === 409)
      assert.match(operation.responses[409].description, RegExp(reply.body.code));
    if (reply.status >= 400) return;

    const steps = ['paths', path, method.toLowerCase()];
    const response = operation?.responses[reply.status];
    assert.ok(response, `${method} ${url} is not described to answer ${reply.status}`);
    const type = reply.headers.get('content-type')?.split(';')[0];
    assert.ok(reply.text ? response.content[type] : !response.content, `${url} gave ${type}`);
    const json = ['content', 'application/json', 'schema'];
    if (reply.body) this.check([...steps, 'responses', `${reply.status}`, ...json], reply.body);
    if (body?.constructor === Object) this.check([...steps, 'requestBody', ...json], body);
  }
}

/** Makes `node.request` check what passes through it. */
export async function describeNode(node) {
  node.description = new Description(await node.call('GET', '/openapi.json'));
  const request = node.request.bind(node);
  node.request = async (method, url, body, options) => {
    const reply = await request(method, url, body, options);
    node.description.checkExchange(method, url, body, reply);
    return reply;
  };
  return node;
}

/** One such node for all the tests of a file. */
export async function sharedNode(flags) {
  return describeNode(await startNode({ after }, flags));
}

export function assertRefused(reply, status, code, detail = /./) {
  assert.deepEqual([reply.status, reply.body?.code], [status, code], reply.text);
  assert.match(reply.body.detail, detail);
}

/** How many replies there were of each code, or of each status for those that have none. */
export function tally(replies) {
  const counts = {};
  for (const { status, body } of replies)
    counts[body?.code ?? status] = (counts[body?.code ?? status] ?? 0) + 1;
  return counts;
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
