// Unpacks examples when they are first needed: a data set's index, and then blocks of outputs.
const unpacked = new Map();
const boxes = [...document.querySelectorAll(".packed")];

export const dataNames = boxes.map((box) => box.dataset.name);
export const terms = JSON.parse(document.getElementById("terms").textContent);

function unpack(script) {
  const text = script.textContent;
  const bytes = Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function kept(script) {
  if (!unpacked.has(script)) unpacked.set(script, unpack(script));
  return unpacked.get(script);
}

export async function dataSet(name) {
  const [index, ...blocks] = boxes[dataNames.indexOf(name)].children;
  return Object.assign(await kept(index), { name, blocks });
}

// What each system stored for one example; null where it was not asked.
export async function outputsOf(data, place) {
  const block = await kept(data.blocks[Math.floor(place / data.block)]);
  return block.map((outputs) => outputs[place % data.block]);
}

// A value for each example, from its outputs. The blocks are not kept, as all would fill memory.
export async function mapOutputs(data, valueOf) {
  const values = [];
  for (const script of data.blocks) {
    const block = await unpack(script);
    block[0].forEach((_, i) => values.push(valueOf(block.map((outputs) => outputs[i]))));
  }
  return values;
}
