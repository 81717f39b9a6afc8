import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { deflateSync, inflateSync } from "fflate";
import { LEARNING_METHOD } from "../../bots/learned/play/policy.ts";
import type { Course } from "../../bots/learned/training/training.ts";
import type { Trained } from "../../bots/trainings.ts";

/** Where trainings are kept from one time to the next. It may lose or damage any entry, and may fail: that is only a miss. */
export interface TrainingCache {
  get(key: string): Uint8Array | undefined | Promise<Uint8Array | undefined>;
  set(key: string, bytes: Uint8Array): void | Promise<void>;
}

/** One that answers at once, and never throws. */
export interface SyncTrainingCache extends TrainingCache {
  get(key: string): Uint8Array | undefined;
  set(key: string, bytes: Uint8Array): void;
}

const ENTRY_FORMAT = 1;
const DIGEST_BYTES = 32;
const ARRAYS = { Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };

/** Stands in an entry's JSON for a typed array, whose bytes follow that. */
interface ArrayStub {
  array: keyof typeof ARRAYS;
  from: number;
  to: number;
}

/** 64 hexadecimal digits. `origin` says which training this one goes on from, and how. */
export function trainingKey(meaning: string, { players, seed, index, strength }: Course, origin?: string): string {
  const parts = [ENTRY_FORMAT, LEARNING_METHOD, meaning, players, seed, index, strength, origin];
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(parts))));
}

/** A digest of the rest, which is deflated: a line of JSON, then the bytes of the typed arrays. */
export function entryOf(trained: Trained): Uint8Array {
  const arrays: Uint8Array[] = [];
  let size = 0;
  const json = JSON.stringify(trained, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return { array: value.constructor.name, from: size, to: (size += value.byteLength) };
  });
  const body = deflateSync(concatBytes(utf8ToBytes(`${json}\n`), ...arrays), { level: 1 });
  return concatBytes(sha256(body), body);
}

/** Undefined unless the bytes are, whole and unchanged, the entry for this key. */
export function trainedIn(entry: Uint8Array | undefined, key: string): Trained | undefined {
  if (!entry) return undefined;
  const [digest, packed] = [entry.subarray(0, DIGEST_BYTES), entry.subarray(DIGEST_BYTES)];
  if (bytesToHex(sha256(packed)) !== bytesToHex(digest)) return undefined;
  const body = inflateSync(packed);
  const end = body.indexOf("\n".charCodeAt(0)) + 1;
  const trained = JSON.parse(new TextDecoder().decode(body.subarray(0, end)), (_, value: Partial<ArrayStub> | null) => {
    if (!value?.array) return value;
    const { array, from, to } = value as ArrayStub;
    return new ARRAYS[array](new Uint8Array(body.subarray(end + from, end + to)).buffer);
  }) as Trained;
  return trained.key === key ? trained : undefined;
}
