// A help desk's page with one real editor, named in the address. `readModel` reads the editor's own model,
// with **marks** around what is bold. The test bundles this for the browser.
import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { history, undo } from "prosemirror-history";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";

const query = new URLSearchParams(location.search);
const draft = query.get("draft");
const mount = document.getElementById("editor");
const paragraphs = draft
  .split("\n")
  .map((line) => line.split("**").flatMap((text, index) => (text ? { text, bold: index % 2 === 1 } : [])));
const written = (lines) =>
  lines
    .map((runs) => runs.map(({ text, bold }) => (bold ? `**${text}**` : text)).join(""))
    .join("\n")
    .replaceAll("****", "")
    .replaceAll("\u00a0", " ");

const EDITORS = {
  react() {
    let state;
    function Reply() {
      const [value, setValue] = useState(draft.replaceAll("**", ""));
      state = value;
      return createElement("textarea", {
        className: "box",
        value,
        onChange: (event) => setValue(event.target.value),
      });
    }
    createRoot(mount).render(createElement(Reply));
    return () => state;
  },

  prosemirror() {
    const run = ({ text, bold }) => schema.text(text, bold ? [schema.mark("strong")] : []);
    const doc = schema.node(
      "doc",
      null,
      paragraphs.map((runs) => schema.node("paragraph", null, runs.map(run))),
    );
    const state = EditorState.create({ doc, plugins: [history(), keymap({ "Mod-z": undo })] });
    const view = new EditorView(mount, { state, attributes: { class: "box" } });
    const runOf = ({ text, marks }) => ({ text, bold: marks.length > 0 });
    return () => written(view.state.doc.children.map(({ children }) => children.map(runOf)));
  },

  lexical() {
    Object.assign(mount, { contentEditable: "true", className: "box" });
    const editor = createEditor({ onError: reportError });
    editor.setRootElement(mount);
    registerRichText(editor);
    registerHistory(editor, createEmptyHistoryState(), 300);
    const run = ({ text, bold }) => $createTextNode(text).setFormat(bold ? "bold" : 0);
    editor.update(() =>
      $getRoot().append(...paragraphs.map((runs) => $createParagraphNode().append(...runs.map(run)))),
    );
    const runOf = ({ text, format }) => ({ text, bold: format === 1 });
    return () =>
      written(
        editor
          .getEditorState()
          .toJSON()
          .root.children.map(({ children }) => children.map(runOf)),
      );
  },
};

window.readModel = EDITORS[query.get("editor")]();
