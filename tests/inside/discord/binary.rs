//! The built program, given only a token and `DISCORD_API_URL`.

use std::process::Stdio;

use tokio::process::Command;

use super::examples::examples_in;
use super::*;

/// Starts it, and waits until it is on the gateway.
async fn spawn(club: &Club) -> Child {
    let child = Command::new(env!("CARGO_BIN_EXE_adjutant"))
        .current_dir(club.folder.path())
        .env_clear()
        .envs(std::env::var_os("SystemRoot").map(|windows| ("SystemRoot", windows)))
        .env("DISCORD_TOKEN", TOKEN)
        .env("DISCORD_API_URL", club.discord.proxy_url())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    club.discord.online(true).await;
    child
}

/// Types a line, and types it again if asked to slow down.
async fn say(player: &Person, line: &str) -> Message {
    loop {
        let reply = player.types(line).answer().await;
        if !reply.content.contains("too fast") {
            return reply;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

/// Its dice are random, so nothing here depends on how the battle goes.
#[tokio::test(flavor = "multi_thread")]
async fn it_plays_sadras_to_the_result_by_the_lines_that_the_readme_and_help_print() {
    let club = Club::without_bot().await;
    let _bot = spawn(&club).await;
    let table = club.table(Place::Text);
    let ann = &table.ann;

    let readme = include_str!("../../../README.md");
    let block = readme
        .split("```")
        .skip(1)
        .step_by(2)
        .find(|block| block.contains("/game new scenario:sadras"));
    let lines: Vec<_> = block
        .expect("the README's game of Sadras")
        .lines()
        .filter(|it| it.starts_with('/'))
        .collect();
    assert!(lines.iter().any(|line| line.starts_with("/o ")), "{lines:?}");
    for line in lines {
        let reply = say(ann, line).await;
        match line.split(' ').next().unwrap() {
            "/game" => says(&reply, "You play"),
            "/o" => says(&reply, "**Draft"),
            "/done" => says(&reply, "**Sent"),
            "/unit" => says(&reply, "**Superb"),
            "/roll" => assert_eq!(reply.only_for, None, "{}", reply.content),
            _ => panic!("this test does not know what {line} should answer"),
        }
    }

    let mut orders = 0;
    for phase in 0.. {
        let help = say(ann, "/help").await;
        if !help.content.starts_with("You play") {
            break;
        }
        assert!(phase < 50, "the battle does not end");
        let examples = examples_in(&help.content);
        if let Some(order) = examples.iter().find(|line| line.starts_with("/o ")) {
            says(&say(ann, order).await, "**Draft");
            orders += 1;
        }
        says(&help, "</done:");
        says(&say(ann, "/done").await, "**Sent");
    }
    assert!(orders > 0, "/help offered no order");
    let result = club.discord.post(table.channel, 0, is_result).await;
    says(&result, "**Sadras");
    has_map(&result);
    says(&say(ann, "/game status").await, "is over");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_fatal_close_code_ends_it_with_the_cause() {
    for (code, cause) in [
        (4004, "Reset Token"),
        (4010, "the shard is not valid (code 4010)"),
        (4011, "more shards (code 4011)"),
        (4012, "no longer served (code 4012)"),
        (4013, "the intents are not valid (code 4013)"),
        (4014, "not allowed (code 4014)"),
    ] {
        let club = Club::without_bot().await;
        let bot = spawn(&club).await;
        club.discord.close_gateway(code);
        let output = exited(bot).await;
        let printed = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && printed.contains(cause), "{code}: {printed}");
        assert_eq!(club.discord.logins_left(), 999, "{code}");
    }
}
