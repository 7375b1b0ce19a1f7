// The stations' names as the browser shows them, in the map's units: [words, box of the ink, leader, pixels].
(stage) => {
  const sheet = stage.querySelector("svg");
  const onMap = (el, x, y) => {
    const point = new DOMPoint(x, y).matrixTransform(sheet.getScreenCTM().inverse().multiply(el.getScreenCTM()));
    return [point.x, -point.y];
  };
  const pen = document.createElement("canvas").getContext("2d");
  const names = [...stage.querySelectorAll("[data-name]")].filter((name) => getComputedStyle(name).display !== "none");
  return names.map((name) => {
    const [rows, path] = [name.matches("text") ? [name] : [...name.querySelectorAll("text")], name.querySelector("path")];
    const { fontSize, fontFamily } = getComputedStyle(name);
    pen.font = `1000px ${fontFamily}`;
    const corners = rows.flatMap((row) => {
      const ink = pen.measureText(row.textContent);
      const [start, end] = [row.getStartPositionOfChar(0), row.getEndPositionOfChar(row.getNumberOfChars() - 1)];
      const [across, up] = [(end.x - start.x) / ink.width, parseFloat(fontSize) / 1000];
      return [
        onMap(row, start.x - ink.actualBoundingBoxLeft * across, start.y + ink.actualBoundingBoxDescent * up),
        onMap(row, start.x + ink.actualBoundingBoxRight * across, start.y - ink.actualBoundingBoxAscent * up),
      ];
    });
    const ends = path?.getTotalLength() ? [0, path.getTotalLength()].map((length) => path.getPointAtLength(length)) : null;
    return [name.textContent, corners, ends?.map(({ x, y }) => onMap(path, x, y)), parseFloat(fontSize) * name.getScreenCTM().a];
  });
}
