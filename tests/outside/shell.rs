//! Running the built program.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the program in.
pub struct Shell(pub TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &str, input: &[u8]) -> Command {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input).unwrap();
        stdin.rewind().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_adjutant"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("TMPDIR", self.0.path())
            // Or `backup` and `forget` would go to the developer's own database.
            .env_remove("DATABASE_URL")
            .stdin(stdin);
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        self.command(arguments, input.as_ref()).output().unwrap()
    }

    pub fn text(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let output = self.run(arguments, input);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
        self.text(arguments, input)
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Types lines into a console, which must accept each, and gives its answers.
    #[track_caller]
    pub fn accepts(&self, console: &str, lines: &[impl AsRef<str>]) -> Vec<Value> {
        let input: String = lines.iter().map(|line| format!("{}\n", line.as_ref())).collect();
        let answers = self.json(console, input);
        assert_eq!(answers.len(), lines.len());
        for (line, answer) in lines.iter().zip(&answers) {
            assert!(answer["ok"] == true, "{}: {}", line.as_ref(), answer["messages"][0]["text"]);
        }
        answers
    }

    /// Runs it with nobody reading its output, so that its posts stay unsent.
    pub fn run_unread(&self, arguments: &str, input: &str) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        self.command(arguments, input.as_bytes()).stdout(writer).status().unwrap();
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, status: i32, why: &str) {
        let output = self.run(arguments, "");
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {said}");
        assert!(said.contains(why) && output.stdout.is_empty(), "{arguments}: {said}");
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }
}

/// The path of the first file in a console's reply.
pub fn file(answer: &Value) -> &str {
    answer["messages"][0]["files"][0].as_str().unwrap()
}
