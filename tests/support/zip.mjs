// A zip of deflated files, by PKWARE's APPNOTE.
import { crc32, deflateRawSync } from 'node:zlib';

/** Little-endian fields, each given as `[bytes, value]`. */
function fields(...values) {
  return Buffer.concat(values.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));
}

export function zip(files) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const file of files) {
    const [name, packed] = [Buffer.from(file.name), deflateRawSync(file.bytes)];
    const sizes = [
      [4, crc32(file.bytes)],
      [4, packed.length],
      [4, file.bytes.length],
      [2, name.length],
      [2, 0],
    ];
    const common = fields([2, 20], [2, 0], [2, 8], [4, 0x210000], ...sizes);
    entries.push(Buffer.concat([fields([4, 0x04034b50]), common, name, packed]));
    directory.push(fields([4, 0x02014b50], [2, 20]), common, fields([2, 0], [2, 0], [2, 0], [4, 0], [4, offset]), name);
    offset += entries.at(-1).length;
  }
  const counts = [
    [4, 0],
    [2, files.length],
    [2, files.length],
  ];
  const end = fields([4, 0x06054b50], ...counts, [4, Buffer.concat(directory).length], [4, offset], [2, 0]);
  return Buffer.concat([...entries, ...directory, end]);
}
