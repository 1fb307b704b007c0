// A game's HTTP requests. Only a game with the `http` feature makes any, and only its app asks for
// the permission.
import { util } from '@kit.ArkTS';
import { BusinessError } from '@kit.BasicServicesKit';
import { http } from '@kit.NetworkKit';

/** The statuses that stand for failures. */
const NO_CONNECTION: number = 0;
const TIMED_OUT: number = 1;
const TOO_LARGE: number = 2;
const NOT_SENT: number = 3;

const MAX_ANSWER_BYTES: number = 4 * 1024 * 1024;

export interface GameRequest {
  number: number;
  method: string;
  url: string;
  headers: Record<string, string>;
  /** In base 64. */
  body: string;
  /** In milliseconds. */
  timeout: number;
}

/** The arguments of the library's `answer`. */
export interface Answer {
  status: number;
  text: string;
  body: string;
}

function statusOf(code: number): number {
  if (code === 2300028) {
    return TIMED_OUT;
  }
  // A body that passes `maxLimit` is reported as one that could not be written.
  if (code === 2300023 || code === 2300063) {
    return TOO_LARGE;
  }
  return code === 201 || code === 401 ? NOT_SENT : NO_CONNECTION;
}

/** It never rejects. */
export async function makeRequest(request: GameRequest): Promise<Answer> {
  const base64 = new util.Base64Helper();
  const task = http.createHttp();
  try {
    const options: http.HttpRequestOptions = {
      method: request.method as http.RequestMethod,
      header: request.headers,
      expectDataType: http.HttpDataType.ARRAY_BUFFER,
      usingCache: false,
      connectTimeout: request.timeout,
      readTimeout: request.timeout,
      maxLimit: MAX_ANSWER_BYTES,
    };
    // The helper refuses to code nothing.
    if (request.body !== '') {
      const bytes = await base64.decode(request.body);
      options.extraData = bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length);
    }
    const response = await task.request(request.url, options);
    const headers = response.header as Record<string, string>;
    // The system lists the status line as a header with no value.
    const names = Object.keys(headers).filter((name: string) => !name.includes(' '));
    // An empty body comes as no buffer at all.
    const result = response.result instanceof ArrayBuffer ? new Uint8Array(response.result) : new Uint8Array(0);
    return {
      status: response.responseCode,
      text: names.map((name: string) => `${name}:${headers[name]}`).join('\n'),
      body: result.length > 0 ? await base64.encodeToString(result) : '',
    };
  } catch (error) {
    const failure = error as BusinessError;
    return { status: statusOf(Number(failure.code)), text: `${failure.message} (${failure.code})`, body: '' };
  } finally {
    task.destroy();
  }
}
