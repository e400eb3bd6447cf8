// Builds elements. Data only ever enters the page as text nodes.
export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

// `kind` is a tag with any classes, such as "p.quiet". Empty children are left out.
export function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const child of children.flat()) if (child || child === 0) node.append(child);
  return node;
}

export const link = (href, text) => Object.assign(element("a", text), { href });

export function button(text, onclick) {
  return Object.assign(element("button", text), { type: "button", onclick });
}
