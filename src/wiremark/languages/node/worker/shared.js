// What a writer and its readers share outside the messages, such as the keys of each kind of object.
"use strict";
const fs = require("node:fs");
const { threadId } = require("node:worker_threads");

/** A JSON value that only grows, in a file that wiremark hands from a writer to its readers. */
exports.sharedFile = (name) => {
  const path = `${name}.shared.json`;
  const text = () => (fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "");
  return {
    load: () => JSON.parse(text() || "null"),
    // Other workers may be learning from the same records, and be further on.
    save(value) {
      const [draft, grown] = [`${path}.${process.pid}-${threadId}`, JSON.stringify(value)];
      if (grown.length <= text().length) return;
      fs.writeFileSync(draft, grown);
      fs.renameSync(draft, path);
    },
  };
};
