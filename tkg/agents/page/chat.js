// Sends each message, and shows the turn's events as they arrive.
import { element, timeline } from "/timeline.js";

const [log, form, input, send] = ["log", "form", "message", "send"].map((id) => document.getElementById(id));
let conversation = null; // kept by this page alone, so two tabs never share one

function show(reply, event) {
  if (event.type === "tool") {
    const given = Object.values(event.arguments).filter((value) => typeof value === "string" && value);
    const summary = element("summary", "", `${event.tool}: ${given.join(" · ")}`);
    reply.append(element("details", "tool", summary, element("pre", "", JSON.stringify(event.result, null, 1))));
  } else if (event.type === "text") {
    if (reply.lastChild?.className !== "text") reply.append(element("p", "text"));
    reply.lastChild.append(event.text);
  } else if (event.type === "error") {
    reply.append(element("p", "error", event.text));
  } else if (event.evidence.length) {
    reply.append(timeline(event.evidence));
  }
  log.scrollTop = log.scrollHeight;
}

async function ask(message, reply) {
  const body = JSON.stringify({ message, conversation });
  const response = await fetch("/turn", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (!response.ok) throw new Error(await response.text());
  conversation = response.headers.get("Conversation");
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = "", read; !(read = await reader.read()).done;) {
    const lines = (pending + read.value).split("\n");
    pending = lines.pop();
    for (const line of lines) show(reply, JSON.parse(line));
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const message = input.value, reply = element("div", "reply");
  log.append(element("p", "question", message), reply);
  log.scrollTop = log.scrollHeight;
  input.value = "";
  reply.ariaBusy = send.disabled = true;
  try {
    await ask(message, reply);
  } catch (error) {
    show(reply, { type: "error", text: `No reply: ${error.message}` });
    input.value ||= message;
  }
  reply.ariaBusy = send.disabled = false;
});
document.getElementById("reset").addEventListener("click", () => location.reload());
document.getElementById("about").textContent = await (await fetch("/about")).text();
