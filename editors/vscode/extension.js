// Starts `maze lsp` for .maze files.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
function activate() {
  const command = vscode.workspace.getConfiguration("maze").get("path", "maze");
  const server = { command, args: ["lsp"] };
  const options = { documentSelector: [{ language: "maze" }] };
  client = new LanguageClient("maze", "Maze", server, options);
  return client.start();
}

/** @returns {Promise<void> | undefined} */
function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };
