// Reads and writes one value under a key in IndexedDB. A write is on the disk when it resolves.

const STORE = "saved";

const resultOf = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

let connection = null;

function connect() {
  const request = indexedDB.open("floorcall", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

async function begin(mode) {
  try {
    // By default a browser may hold a write back for many seconds, and lose it if it is killed.
    return (await (connection ??= connect())).transaction(STORE, mode, { durability: "strict" });
  } catch (error) {
    connection = null; // a browser may close the connection, so the next try opens another
    throw error;
  }
}

export const read = async (key) => resultOf((await begin("readonly")).objectStore(STORE).get(key));

export async function write(key, value) {
  const transaction = await begin("readwrite");
  transaction.objectStore(STORE).put(value, key);
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
}
