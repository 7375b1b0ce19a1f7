// The browser's half of uploads.py: files go to Python in pieces, each small enough for one message.

const PIECE_BYTES = 500_000;

export function listenToUploads(root, link) {
  root.addEventListener("change", async ({ target }) => {
    if (!target.matches("[data-upload]")) return;
    const [files, { upload: key, most }] = [[...target.files], target.dataset];
    const total = files.reduce((sum, file) => sum + file.size, 0);
    let number = 0;
    target.value = ""; // so that the same file can be chosen again
    for (const [index, file] of files.entries()) {
      for (let from = 0; from === 0 || from < file.size; from += PIECE_BYTES) {
        const piece = file.slice(from, from + PIECE_BYTES);
        const last = index === files.length - 1 && from + PIECE_BYTES >= file.size;
        const value = { number: number++, file: index, name: file.name, data: await inBase64(piece), total, last };
        await link.ask({ kind: "upload", key, value });
        if (total > Number(most)) return; // the first piece has brought the refusal
      }
    }
  });
}

function inBase64(blob) {
  return new Promise((done) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result.split(",")[1] ?? "") });
    reader.readAsDataURL(blob);
  });
}
