// The keys of each kind of object, which a writer and its readers share outside the messages.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const folder = process.env.SHARED_STRUCTURES_DIR ?? path.join(__dirname, "..", "..");

/** A JSON value in a file, which several processes may use. */
exports.sharedFile = (name) => {
  const file = path.join(folder, `${name}.shared.json`);
  const read = () => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "null");
  let seen = "null";
  return {
    load: () => JSON.parse((seen = read())),
    /** False if another writer came first. The library then loads the file and encodes again. */
    save(value) {
      const text = JSON.stringify(value);
      // Only one process can make this file. For any other, this throws.
      const lock = `${file}.lock`;
      fs.writeFileSync(lock, text, { flag: "wx" });
      if (read() !== seen) {
        fs.rmSync(lock);
        return false;
      }
      fs.renameSync(lock, file);
      seen = text;
      return true;
    },
  };
};
