// Makes the snapshot, in a Python that has seen no campaign of the referee's.

import { FOR_THE_TABLE, importsAreDone, startPython } from "./python.js";
import { keepSnapshot } from "./snapshot.js";

onmessage = async ({ data: version }) => {
  try {
    const pyodide = await startPython(version, FOR_THE_TABLE, { _makeSnapshot: true });
    pyodide.runPython("from sawbones.browser import rehearsal; rehearsal.play()");
    importsAreDone(pyodide);
    await keepSnapshot(version, pyodide.makeMemorySnapshot());
  } finally {
    close();
  }
};
