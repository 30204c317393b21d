//! The language server, over standard input and output.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::harness::*;

const URI: &str = "file:///a%20b.maze";
const TEXT: &str = "tile '🧱' wall\ntile '┼' is cross\npiece hero\nmove walk(d: dir) { step hero d }\n\
    level \"🧱\" {\n    grid \"\"\"\n        🧱┼┼\n        \"\"\"\n    start (1, 2)\n    goal hero in cross and hero.col == 3\n}\n";

/// An editor, with a server of its own.
struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
    /// How many requests have been sent, which is also the id of the last.
    requests: i32,
}

impl Client {
    fn start(capabilities: Value) -> Self {
        Self::start_in("file:///", capabilities)
    }

    fn start_in(folder: &str, capabilities: Value) -> Self {
        let mut server = Command::new(MAZE)
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut client =
            Self { output: BufReader::new(server.stdout.take().unwrap()), server, requests: 0 };
        client.ask("initialize", json!({ "rootUri": folder, "capabilities": capabilities }));
        client.tell("initialized", json!({}));
        client
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// Sends a notification.
    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    /// Reads messages, and drops them, until one passes the test.
    fn wait_for(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| json!(Message::read(&mut self.output).unwrap().unwrap()))
            .find(test)
            .unwrap()
    }

    /// Sends a request, and gives its id without waiting for the response.
    fn begin(&mut self, method: &str, params: Value) -> i32 {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.into(), params).into());
        self.requests
    }

    /// Sends a request, and waits for its result.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        self.wait_for(|message| message["id"] == id)["result"].take()
    }

    /// Asks about a position in the document `URI`.
    fn at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let params = json!({ "textDocument": { "uri": URI }, "position": { "line": line, "character": character }, "range": range(0, 0, 99, 0) });
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn open(&mut self, uri: &str, text: &str) {
        self.tell("textDocument/didOpen", json!({ "textDocument": { "uri": uri, "languageId": "maze", "version": 1, "text": text } }));
    }

    fn change(&mut self, uri: &str, range: Value, text: &str) {
        self.tell("textDocument/didChange", json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": [{ "range": range, "text": text }] }));
    }

    /// Waits for the next diagnostics that are published for a document.
    fn diagnostics(&mut self, uri: &str) -> Value {
        self.wait_for(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
    }

    /// The label of a document's first inlay hint.
    fn first_hint(&mut self, uri: &str) -> Value {
        self.ask("textDocument/inlayHint", json!({ "textDocument": { "uri": uri } }))[0]["label"]
            .take()
    }

    fn stop(mut self) {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert_eq!(self.server.wait().unwrap().code(), Some(0));
    }
}

fn range(line: u32, character: u32, end_line: u32, end_character: u32) -> Value {
    json!({ "start": { "line": line, "character": character }, "end": { "line": end_line, "character": end_character } })
}

/// The capabilities of an editor that takes code actions as edits, and not only as commands.
fn with_literal_actions() -> Value {
    json!({ "textDocument": { "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } } } })
}

#[test]
fn a_typo_is_reported_while_typing_and_has_a_quick_fix() {
    let mut client = Client::start(with_literal_actions());
    client.open(URI, &TEXT.replace('\n', "\r\n"));
    assert_eq!(client.diagnostics(URI), json!([]));
    client.change(URI, range(3, 27, 3, 29), "or");
    assert_eq!(client.diagnostics(URI)[0]["code"], "unknown-name");
    assert_eq!(
        client.at("codeAction", 0, 0)[0]["edit"]["changes"][URI],
        json!([{ "range": range(3, 25, 3, 29), "newText": "hero" }])
    );
    client.stop();
}

#[test]
fn positions_follow_the_agreed_encoding() {
    for (encoding, column, width) in [("utf-16", 10, 1), ("utf-8", 12, 3), ("utf-32", 9, 1)] {
        let mut client = Client::start(json!({ "general": { "positionEncodings": [encoding] } }));
        client.open(URI, TEXT);
        let hover = client.at("hover", 6, column);
        assert_eq!(hover["range"], range(6, column, 6, column + width));
        assert_eq!(
            hover["contents"]["value"],
            "(1, 2): row 1, column 2\ntile '┼'\ndoors N E S W\nis cross\nholds hero"
        );
        client.stop();
    }
}

#[test]
fn names_are_found_completed_and_coloured_and_the_file_is_formatted() {
    let mut client = Client::start(json!({}));
    client.open(URI, &TEXT.replace("piece hero", "piece  hero"));
    assert_eq!(client.at("definition", 3, 26)["range"], range(2, 7, 2, 11));
    let mut offers = |line, column, name: &str| {
        client
            .at("completion", line, column)
            .as_array()
            .unwrap()
            .iter()
            .any(|item| item["label"] == name)
    };
    assert!(offers(3, 30, "d"));
    assert!(offers(9, 9, "cross"));
    assert!(offers(9, 32, "col"));
    assert!(!offers(9, 9, "d"));
    assert!(!offers(9, 32, "move"));
    assert_eq!(
        client.at("semanticTokens/full", 0, 0)["data"].as_array().unwrap()[..15],
        [0, 0, 4, 0, 0, 0, 5, 4, 5, 0, 0, 5, 4, 0, 0]
    );
    assert_eq!(client.at("formatting", 0, 0)[0]["newText"], TEXT);
    assert_eq!(
        client.at("inlayHint", 0, 0),
        json!([{ "position": { "line": 4, "character": 10 }, "label": "best cost 1", "paddingLeft": true }])
    );
    assert_eq!(client.at("codeLens", 0, 0)[0]["command"]["title"], "best cost 1");
    client.stop();
}

#[test]
fn a_search_does_not_hold_up_other_requests() {
    let mut client = Client::start(json!({}));
    client.open(URI, crate::limits::BOUNDLESS);
    let params = json!({ "textDocument": { "uri": URI } });
    let slow = client.begin("textDocument/codeLens", params.clone());
    let quick = client.begin("textDocument/formatting", params);
    assert_eq!(client.wait_for(|message| message["id"].is_number())["id"], quick);
    assert!(
        client
            .wait_for(|message| message["id"] == slow)
            .to_string()
            .contains("search stopped")
    );
    client.stop();
}

#[cfg(unix)]
#[test]
fn a_used_file_is_checked_on_disk_and_then_in_its_buffer() {
    let folder = Folder::new();
    let mut client = Client::start(json!({}));
    let rules = std::fs::canonicalize(folder.write("rules.maze", "def n = m")).unwrap();
    let main = format!("file://{}", rules.with_file_name("main.maze").display());
    let rules = format!("file://{}", rules.display());
    client.open(&main, "use \"rules.maze\"");
    assert_eq!(client.diagnostics(&rules)[0]["range"], range(0, 8, 0, 9));
    client.open(&rules, "def n = 1");
    assert_eq!(client.diagnostics(&main), json!([]));
    client.stop();
}

#[test]
fn a_use_takes_an_example_until_a_file_has_its_name() {
    let folder = Folder::new();
    let mut client = Client::start(json!({}));
    let main = format!("file://{}", folder.path("main.maze"));
    client.open(&main, "use \"sokoban.maze\"\nlook keeper color \"red\"");
    assert_eq!(client.diagnostics(&main), json!([]));
    // The example is in no file, so there is no place to go to.
    let keeper =
        json!({ "textDocument": { "uri": main }, "position": { "line": 1, "character": 6 } });
    assert_eq!(client.ask("textDocument/definition", keeper), Value::Null);
    client.open(&format!("file://{}", folder.path("sokoban.maze")), "def n = 1");
    assert_eq!(client.diagnostics(&main)[0]["code"], "unknown-name");
    client.stop();
}

#[cfg(unix)]
#[test]
fn costs_are_refreshed_when_a_used_file_changes_under_any_name() {
    let folder = Folder::new();
    let rules = |cost| format!("{}def fee = {cost}\n", WALKER.replace("dir)", "dir) cost fee"));
    std::fs::create_dir(folder.path("real")).unwrap();
    std::os::unix::fs::symlink(folder.path("real"), folder.path("link")).unwrap();
    folder.write("real/rules.maze", rules(1));
    let main = format!("file://{}", folder.path("real/main.maze"));
    let used = format!("file://{}", folder.path("link/rules.maze"));
    let mut client = Client::start(json!({
        "textDocument": { "inlayHint": {} },
        "workspace": { "inlayHint": { "refreshSupport": true }, "didChangeWatchedFiles": { "dynamicRegistration": true } },
    }));
    let watching = client.wait_for(|message| message["method"] == "client/registerCapability");
    assert_eq!(watching["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
    client.open(&main, "use \"rules.maze\"\ngrid 1 x 2 of '.'; start (1, 1); goal (1, 2)");
    assert_eq!(client.first_hint(&main), "best cost 1");
    let refreshed = |client: &mut Client| {
        client.wait_for(|message| message["method"] == "workspace/inlayHint/refresh");
        client.first_hint(&main)
    };
    // No editor tells of this change.
    std::fs::rename(folder.write("new", rules(20)), folder.path("real/rules.maze")).unwrap();
    assert_eq!(refreshed(&mut client), "best cost 20");
    client.tell(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": used, "type": 2 }] }),
    );
    assert_eq!(refreshed(&mut client), "best cost 20");
    client.open(&used, &rules(3));
    assert_eq!(refreshed(&mut client), "best cost 3");
    client.change(&used, range(4, 10, 4, 11), "4");
    assert_eq!(refreshed(&mut client), "best cost 4");
    client.stop();
}

#[test]
fn a_uri_is_taken_as_the_editor_writes_it() {
    let mut client =
        Client::start_in("file:///[old]", json!({ "general": { "positionEncodings": ["utf-8"] } }));
    let odd = "file:///[old]/a|b.maze";
    let version = "git:/nowhere/a.maze?%7B%7D";
    client.open(odd, "def é = '🧱' == m");
    assert_eq!(client.diagnostics(odd)[0]["range"], range(0, 19, 0, 20));
    client.open(version, "use \"rules.maze\"\nlose fee > 1");
    assert_eq!(client.diagnostics(version), json!([]));
    client.stop();
}

#[test]
fn queued_keystrokes_are_checked_together() {
    let mut client = Client::start(json!({}));
    let text: String = (0..20_000).map(|n| format!("def a{n} = {n}\n")).collect();
    client.open(URI, &text);
    for _ in 0..100 {
        client.change(URI, range(0, 0, 0, 0), " ");
    }
    let id = client.begin("shutdown", Value::Null);
    let others = std::iter::repeat_with(|| client.wait_for(|_| true))
        .take_while(|message| message["id"] != id);
    assert!(others.count() < 50);
}

#[test]
fn a_lone_surrogate_and_a_byte_order_mark_shift_nothing() {
    let mut client = Client::start(with_literal_actions());
    let body = r#"{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":
        {"uri":"file:///a%20b.maze","version":1,"text":"\ufeffmaze \"\ud83e\"; def n = abss(1)"}}}"#;
    let input = client.server.stdin.as_mut().unwrap();
    write!(input, "Content-Length: 1\r\n\r\n{{Content-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    assert_eq!(client.diagnostics(URI)[0]["range"], range(0, 19, 0, 23));
    assert_eq!(
        client.at("codeAction", 0, 0)[0]["edit"]["changes"][URI][0]["range"],
        range(0, 19, 0, 23)
    );
    client.change(URI, range(0, 22, 0, 23), "");
    assert_eq!(client.at("hover", 0, 19)["range"], range(0, 19, 0, 22));
    client.stop();
}

#[test]
fn quick_fixes_take_the_form_and_the_kind_that_are_asked_for() {
    let fixes = |client: &mut Client, only: Value| {
        client.open(URI, "def n = abss(1)");
        let params = json!({ "textDocument": { "uri": URI }, "range": range(0, 0, 1, 0), "context": { "only": only } });
        client.ask("textDocument/codeAction", params)
    };
    let quick_fixes = fixes(&mut Client::start(with_literal_actions()), json!(["quickfix"]));
    assert_eq!(quick_fixes[0]["kind"], "quickfix");
    let other_kind = fixes(&mut Client::start(with_literal_actions()), json!(["source.fixAll"]));
    assert_eq!(other_kind, json!([]));
    assert_eq!(fixes(&mut Client::start(json!({})), Value::Null), json!([]));

    // An editor that takes no literal actions, but can apply an edit, gets commands.
    let mut client = Client::start(json!({ "workspace": { "applyEdit": true } }));
    let commands = fixes(&mut client, Value::Null);
    client.begin("workspace/executeCommand", commands[0].clone());
    let applied = client.wait_for(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(applied["params"]["edit"]["changes"][URI][0]["newText"], "abs");
    client.stop();
}

#[test]
fn a_request_after_shutdown_is_invalid() {
    let mut client = Client::start(json!({}));
    client.ask("shutdown", Value::Null);
    let id = client.begin("textDocument/hover", json!({}));
    assert_eq!(client.wait_for(|message| message["id"] == id)["error"]["code"], -32600);
    client.stop();
}
