//! The stand-in catches each kind of violation, and answers as Discord would.

use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use super::rest::Upload;
use super::*;

/// A bot that sends whatever it is told to.
struct Raw {
    discord: Discord,
    client: reqwest::Client,
    channel: u64,
    ann: Person,
}

impl Raw {
    async fn start() -> Self {
        let discord = Discord::start().await;
        let client = discord.address().client().build().unwrap();
        let channel = discord.channel(Place::Text);
        let ann = discord.person("Ann", channel);
        discord.shared.change(|world| world.buckets.window = Duration::ZERO);
        let raw = Self { discord, client, channel, ann };
        let text = json!({"type": 3, "name": "text", "description": "d", "autocomplete": true});
        let commands = json!([
            {"name": "order", "description": "d", "options": [text], "contexts": [0]},
            {"name": "roll", "description": "d", "integration_types": [0, 1]},
            {"name": "game", "description": "d", "options": [{"type": 1, "name": "new", "description": "d"}]},
        ]);
        raw.call(Method::PUT, &format!("applications/{APPLICATION}/commands"), commands).await;
        raw
    }

    async fn send(&self, method: Method, path: &str, body: Value) -> reqwest::Response {
        let request = self.client.request(method, format!("https://discord.com/api/v10/{path}"));
        request
            .header("authorization", format!("Bot {TOKEN}"))
            .body(body.to_string())
            .send()
            .await
            .unwrap()
    }

    /// Discord's error code, or 0.
    async fn call(&self, method: Method, path: &str, body: Value) -> u64 {
        let answer = self.send(method, path, body).await.bytes().await.unwrap();
        serde_json::from_slice::<Value>(&answer).unwrap_or_default()["code"].as_u64().unwrap_or(0)
    }

    async fn post(&self, body: Value) -> u64 {
        self.call(Method::POST, &format!("channels/{}/messages", self.channel), body).await
    }

    async fn respond(&self, sent: &Sent, kind: u8, data: Value) -> u64 {
        let path = format!("interactions/{}/{}/callback", sent.id, sent.token);
        self.call(Method::POST, &path, json!({"type": kind, "data": data})).await
    }

    async fn follow_up(&self, sent: &Sent, body: Value) -> u64 {
        self.call(Method::POST, &format!("webhooks/{APPLICATION}/{}", sent.token), body).await
    }

    #[track_caller]
    fn caught(&self, wanted: &str) {
        names(self.discord.take_violations(), wanted);
    }
}

#[track_caller]
fn names(faults: Vec<String>, wanted: &str) {
    assert!(faults.iter().any(|fault| fault.contains(wanted)), "no {wanted:?} in {faults:#?}");
}

fn say(content: &str) -> Value {
    json!({"content": content, "allowed_mentions": {"parse": []}})
}

fn with(mut body: Value, field: &str, value: Value) -> Value {
    body[field] = value;
    body
}

fn x(length: usize) -> String {
    "é".repeat(length)
}

fn row(parts: impl IntoIterator<Item = Value>) -> Value {
    json!({"type": 1, "components": parts.into_iter().collect::<Vec<_>>()})
}

fn button(id: impl ToString) -> Value {
    json!({"type": 2, "style": 1, "label": "Go", "custom_id": id.to_string()})
}

#[tokio::test]
async fn a_first_response_comes_once_and_within_three_seconds() {
    let raw = Raw::start().await;
    let (prompt, late) = (raw.ann.slash("/order", json!({})), raw.ann.slash("/order", json!({})));
    raw.discord.pass(Duration::from_secs(3));
    assert_eq!(raw.respond(&prompt, 4, say("a")).await, 0);
    raw.discord.pass(Duration::from_millis(1));
    assert_eq!(raw.respond(&late, 4, say("a")).await, 10062);
    raw.caught("over 3 s");
    assert_eq!(raw.respond(&prompt, 4, say("a")).await, 40060);
    raw.caught("already been acknowledged");
    raw.discord.pass(Duration::from_secs(15 * 60));
    assert_eq!(raw.follow_up(&prompt, say("b")).await, 50027);
    raw.caught("15 minutes");
}

#[tokio::test]
async fn a_user_left_waiting_is_a_violation() {
    let raw = Raw::start().await;
    raw.ann.slash("/order", json!({}));
    raw.caught("never acknowledged");
    raw.respond(&raw.ann.slash("/order", json!({})), 5, json!({})).await;
    raw.caught("never answered");
}

#[tokio::test]
#[should_panic(expected = "contract was broken")]
async fn a_violation_that_nobody_asks_about_fails_the_test() {
    Raw::start().await.post(say("")).await;
}

#[tokio::test]
async fn a_response_must_suit_its_interaction() {
    let raw = Raw::start().await;
    let form = json!({"custom_id": "f", "title": "t", "components":
        [row([json!({"type": 4, "custom_id": "i", "label": "l", "style": 2})])]});
    let deferred = raw.ann.slash("/order", json!({}));
    assert_eq!(raw.follow_up(&deferred, say("early")).await, 10015);
    raw.caught("no first response");
    raw.respond(&deferred, 5, json!({})).await;
    assert_eq!(raw.respond(&deferred, 9, form.clone()).await, 40060);
    raw.caught("already been acknowledged");

    assert_eq!(
        raw.respond(&raw.ann.typing("/order", json!({"text": ""}), "text"), 5, json!({})).await,
        50035
    );
    raw.caught("cannot answer a Autocomplete");
    assert_eq!(raw.respond(&raw.ann.slash("/order", json!({})), 7, say("a")).await, 50035);
    raw.caught("cannot answer a Command");
    let opened = raw.ann.slash("/order", json!({}));
    raw.respond(&opened, 9, form.clone()).await;
    assert_eq!(raw.respond(&raw.ann.submit(&opened.form().await, "a"), 9, form).await, 50035);
    raw.caught("cannot answer a Submission");
}

#[tokio::test]
async fn ephemeral_is_fixed_by_the_defer() {
    let raw = Raw::start().await;
    let secret = with(say("secret"), "flags", 64.into());
    let sent = raw.ann.slash("/order", json!({}));
    raw.respond(&sent, 5, json!({})).await;
    raw.follow_up(&sent, secret.clone()).await;
    assert_eq!(sent.answer().await.only_for, None);
    raw.caught("ephemeral is fixed");
    raw.follow_up(&sent, secret.clone()).await;
    assert_eq!(sent.answers(2).await[1].only_for, Some(raw.ann.id));
    raw.post(secret).await;
    raw.caught("cannot be ephemeral");
}

#[tokio::test]
async fn a_user_installed_app_has_five_follow_ups_and_cannot_post() {
    let raw = Raw::start().await;
    let elsewhere = raw.discord.channel(Place::Elsewhere);
    let sent = raw.ann.visiting(elsewhere).slash("/roll", json!({}));
    raw.respond(&sent, 4, say("a")).await;
    for code in [0, 0, 0, 0, 0, 40094] {
        assert_eq!(raw.follow_up(&sent, say("b")).await, code);
    }
    raw.caught("5 follow-ups");
    assert_eq!(
        raw.call(Method::POST, &format!("channels/{elsewhere}/messages"), say("a")).await,
        50001
    );
}

#[tokio::test]
async fn only_allowed_mentions_in_a_new_public_message_ping() {
    let raw = Raw::start().await;
    let content = "@everyone <@1> <@!2> <@&3>";
    raw.post(json!({"content": content})).await;
    raw.caught("allowed_mentions");
    raw.post(json!({"content": content, "allowed_mentions": {"users": ["2", "4"]}})).await;
    raw.post(say(content)).await;
    let pings: Vec<_> = raw.discord.posts(raw.channel).into_iter().map(|post| post.pings).collect();
    let all = vec![Mention::Everyone, Mention::Role(3), Mention::User(1), Mention::User(2)];
    assert_eq!(pings, [all, vec![Mention::User(2)], vec![]]);

    let sent = raw.ann.slash("/order", json!({}));
    raw.respond(&sent, 5, json!({})).await;
    raw.follow_up(&sent, json!({"content": content, "allowed_mentions": {"users": ["1"]}})).await;
    let deferred = sent.answer().await;
    assert_eq!((deferred.mentions, deferred.pings), (vec![Mention::User(1)], vec![]));
}

#[tokio::test]
async fn an_enforced_nonce_stops_a_repeat_for_a_few_minutes() {
    let raw = Raw::start().await;
    let plain = with(say("a"), "nonce", "n".into());
    let enforced = with(plain.clone(), "enforce_nonce", true.into());
    for (wait, body, posts) in
        [(0, &enforced, 1), (60, &enforced, 1), (0, &plain, 2), (600, &enforced, 3)]
    {
        raw.discord.pass(Duration::from_secs(wait));
        raw.post(body.clone()).await;
        assert_eq!(raw.discord.posts(raw.channel).len(), posts);
    }
}

#[tokio::test]
async fn a_sixth_post_in_the_window_is_told_when_to_retry() {
    let raw = Raw::start().await;
    raw.discord.shared.change(|world| world.buckets.window = Duration::from_secs(3600));
    for (status, remaining) in
        [(200, "4"), (200, "3"), (200, "2"), (200, "1"), (200, "0"), (429, "0")]
    {
        let answer =
            raw.send(Method::POST, &format!("channels/{}/messages", raw.channel), say("a")).await;
        assert_eq!(answer.status(), status);
        assert_eq!(answer.headers()["x-ratelimit-remaining"], remaining);
        assert_eq!(answer.headers().contains_key("retry-after"), status == 429);
    }
}

#[tokio::test]
async fn bad_requests_get_discords_codes() {
    let raw = Raw::start().await;
    assert_eq!(raw.post(say(&x(2000))).await, 0);
    assert_eq!(raw.post(say(&x(2001))).await, 50035);
    raw.caught("content");
    assert_eq!(raw.post(say(" ")).await, 50006);
    raw.caught("empty message");
    raw.call(Method::GET, "nowhere", Value::Null).await;
    raw.caught("no such route");
    let path = format!("applications/{APPLICATION}/commands");
    assert_eq!(
        raw.call(Method::PUT, &path, json!([{"name": "Big", "description": "d"}])).await,
        50035
    );
    raw.caught("bad name");
    // Only the OpenAPI file knows a button's styles.
    let code = raw
        .post(with(say("a"), "components", json!([row([with(button(1), "style", 99.into())])])))
        .await;
    assert_eq!(code == 50035, openapi::DESCRIPTION.is_some());
    assert_eq!(raw.discord.take_violations().len(), usize::from(openapi::DESCRIPTION.is_some()));
}

#[tokio::test]
async fn an_image_needs_alt_text() {
    let raw = Raw::start().await;
    let file = Upload { field: "files[0]".into(), name: "map.png".into(), bytes: vec![1] };
    let body =
        rest::Body { json: with(say("a"), "attachments", json!([{"id": 0}])), files: vec![file] };
    raw.discord.shared.change(|world| world.post(raw.channel, &body)).unwrap();
    raw.caught("no alt text");
}

#[test]
fn each_limit_on_a_message_is_checked() {
    let option = |n: usize| json!({"label": "l", "value": n.to_string()});
    let menu = |options: Vec<Value>| json!({"type": 3, "custom_id": "m", "options": options});
    let rows = |rows: Vec<Value>| json!({"components": rows});
    let cases = [
        ("unknown field", json!({"name": "a forum post"})),
        ("nonce", json!({"nonce": x(26)})),
        ("rows", rows((0..6).map(|n| row([button(n)])).collect())),
        ("components in a row", rows(vec![row((0..6).map(button))])),
        ("duplicate custom_id", rows(vec![row([button(1)]), row([button(1)])])),
        ("custom_id", rows(vec![row([button(x(101))])])),
        ("button label", rows(vec![row([with(button(1), "label", x(81).into())])])),
        ("shares its row", rows(vec![row([button(1), menu(vec![option(1)])])])),
        ("menu options", rows(vec![row([menu((0..26).map(option).collect())])])),
        ("duplicate menu value", rows(vec![row([menu(vec![option(1), option(1)])])])),
        ("menu label", rows(vec![row([menu(vec![with(option(1), "label", x(101).into())])])])),
        ("an embed", json!({"embeds": [{"description": "d"}]})),
        ("alt text", json!({"attachments": [{"id": "1", "description": x(1025)}]})),
        ("has no file", json!({"attachments": [{"id": 0}]})),
        (
            "both parsed and listed",
            json!({"allowed_mentions": {"parse": ["users"], "users": ["1"]}}),
        ),
    ];
    for (wanted, body) in cases {
        names(limits::message(&body, &[]), wanted);
    }
    let file =
        |size| Upload { field: "files[0]".into(), name: "a.txt".into(), bytes: vec![0; size] };
    names(limits::message(&say("a"), &[file((10 << 20) + 1)]), "file size");
    names(limits::message(&say("a"), &[9 << 20; 3].map(file)), "request size");
    names(limits::message(&say("a"), &[1; 11].map(file)), "files");
    let full = rows((0..5).map(|r| row((0..5).map(|n| button(r * 5 + n)))).collect());
    assert_eq!(limits::message(&full, &[1; 10].map(file)), [""; 0]);
}

#[test]
fn each_limit_on_forms_and_suggestions_is_checked() {
    let input = json!({"type": 4, "custom_id": "i", "label": x(45), "value": x(4000)});
    let form =
        |input: Value| json!({"custom_id": "f", "title": x(45), "components": [row([input])]});
    assert_eq!(limits::form(&form(input.clone())), [""; 0]);
    names(limits::form(&with(form(input.clone()), "title", x(46).into())), "form title");
    names(limits::form(&with(form(input.clone()), "components", json!([]))), "form rows");
    names(limits::form(&form(with(input.clone(), "label", x(46).into()))), "input label");
    names(limits::form(&form(with(input, "value", x(4001).into()))), "input value");
    names(limits::choices(&vec![json!({"name": "n", "value": "v"}); 26].into()), "choices");
    names(limits::choices(&json!([{"name": x(101), "value": "v"}])), "choice name");
    names(limits::choices(&json!([{"name": "n", "value": x(101)}])), "choice value");
}

#[test]
fn each_limit_on_commands_is_checked() {
    let node = |kind: u8, name: &str| json!({"type": kind, "name": name, "description": x(100)});
    let parent = |kind: u8, name: &str, options: Vec<Value>| {
        with(node(kind, name), "options", options.into())
    };
    let many = |kind: u8, count: usize| {
        (0..count).map(|n| node(kind, &format!("n{n}"))).collect::<Vec<_>>()
    };
    let command = |options: Vec<Value>| vec![parent(1, "c", options)];
    let chosen = with(node(3, "a"), "choices", json!([{"name": "n", "value": "v"}]));
    let cases = [
        ("commands", many(1, 101)),
        ("duplicate command", vec![node(1, "a"), node(1, "a")]),
        ("bad name", vec![node(1, "two words")]),
        ("name", vec![node(1, &x(33))]),
        ("description", vec![with(node(1, "a"), "description", x(101).into())]),
        ("unknown context", vec![with(node(1, "a"), "contexts", json!([3]))]),
        ("options", command(many(3, 26))),
        (
            "after an optional",
            command(vec![node(3, "a"), with(node(3, "b"), "required", true.into())]),
        ),
        ("nested wrongly", command(vec![node(1, "a"), node(3, "b")])),
        ("nested wrongly", command(vec![parent(2, "a", vec![node(2, "b")])])),
        (
            "choices and autocomplete",
            command(vec![with(chosen.clone(), "autocomplete", true.into())]),
        ),
        ("choice of another type", command(vec![with(chosen, "type", 4.into())])),
        ("max_length", command(vec![with(node(3, "a"), "max_length", 6001.into())])),
        ("max_value", command(vec![with(node(4, "a"), "max_value", i64::MAX.into())])),
        (
            "characters in a command",
            command(["a", "b", "c", "d"].map(|name| parent(1, name, many(3, 20))).into()),
        ),
    ];
    for (wanted, commands) in cases {
        names(tree::faults(&commands.into()), wanted);
    }
    assert_eq!(
        tree::faults(&command(vec![parent(2, "a", vec![parent(1, "b", many(3, 25))])]).into()),
        [""; 0]
    );
}

#[tokio::test]
async fn a_user_can_do_only_what_is_on_offer() {
    let raw = Raw::start().await;
    let sent = raw.ann.slash("/order", json!({}));
    raw.respond(
        &sent,
        4,
        with(with(say("a"), "flags", 64.into()), "components", json!([row([button(1)])])),
    )
    .await;
    let private = sent.answer().await;
    let ben = raw.discord.person("Ben", raw.channel);
    let attempts: [(&str, &dyn Fn() -> Sent); 8] = [
        ("not registered", &|| ben.slash("/fire", json!({}))),
        ("only a parent", &|| ben.slash("/game", json!({}))),
        ("no option", &|| ben.slash("/order", json!({"words": "a"}))),
        ("does not fit", &|| ben.slash("/order", json!({"text": 1}))),
        ("not offered here", &|| {
            ben.visiting(raw.discord.channel(Place::Dm)).slash("/order", json!({}))
        }),
        ("not offered here", &|| {
            ben.visiting(raw.discord.channel(Place::Elsewhere)).slash("/order", json!({}))
        }),
        ("cannot see", &|| ben.press(&private, "Go")),
        ("there is no", &|| raw.ann.press(&private, "Stop")),
    ];
    for (wanted, attempt) in attempts {
        let panic =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt)).err().expect(wanted);
        names(vec![*panic.downcast::<String>().unwrap()], wanted);
    }
}

#[test]
fn says_so_when_the_openapi_check_is_skipped() {
    if openapi::DESCRIPTION.is_none() {
        // The test harness hides what `eprintln!` writes, but not this.
        let note = "\nNOTE: DISCORD_OPENAPI is not set, so requests are NOT checked against \
             Discord's OpenAPI file.\n";
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    assert_eq!(
        openapi::POST.faults(&json!({"content": 1})).is_empty(),
        openapi::DESCRIPTION.is_none()
    );
}

#[test]
fn loose_text_fills_only_a_first_option_that_is_required_or_alone() {
    let option =
        |name: &str, required: bool| json!({"type": 3, "name": name, "required": required});
    let commands = [
        json!({"name": "needs", "options": [option("a", true), option("b", false)]}),
        json!({"name": "alone", "options": [option("a", false)]}),
        json!({"name": "group", "options": [{"type": 1, "name": "may", "options": [option("a", false), option("b", false)]}]}),
        json!({"name": "bare"}),
    ];
    for (line, values, dropped) in [
        ("/needs all: engage 3 b:2 days", json!({"a": "all: engage 3", "b": "2 days"}), ""),
        ("/needs x a:y", json!({"a": "y"}), "x"),
        ("/alone x y", json!({"a": "x y"}), ""),
        ("/group may x y b:z", json!({"b": "z"}), "x y"),
        ("/group may b: z a:x", json!({"a": "x", "b": "z"}), ""),
        ("/bare x", json!({}), "x"),
    ] {
        let typed = Typed::read(&commands, line).unwrap();
        assert_eq!((typed.values(), typed.dropped.as_str()), (values, dropped), "{line}");
    }
    assert!(
        ["/other", "/group", "/group x"].iter().all(|line| Typed::read(&commands, line).is_err())
    );
}

#[tokio::test]
async fn a_phone_shows_the_text_that_it_first_saw_for_a_forms_id() {
    let raw = Raw::start().await;
    for (id, sent, shown) in [("f", "old", "old"), ("f", "new", "old"), ("g", "new", "new")] {
        let input = json!({"type": 4, "custom_id": "i", "label": "l", "style": 2, "value": sent});
        let opened = raw.ann.slash("/order", json!({}));
        raw.respond(
            &opened,
            9,
            json!({"custom_id": id, "title": "t", "components": [row([input])]}),
        )
        .await;
        assert_eq!(opened.form().await.text(), shown);
    }
}

#[tokio::test]
async fn a_menus_present_entry_sends_nothing_until_its_message_is_updated() {
    let raw = Raw::start().await;
    let menu = json!({"type": 3, "custom_id": "m", "options": [{"label": "A", "value": "a"}, {"label": "B", "value": "b"}]});
    raw.post(with(say("a"), "components", json!([row([menu])]))).await;
    let post = raw.discord.posts(raw.channel).remove(0);
    raw.respond(&raw.ann.choose(&post, "A"), 4, say("a")).await;
    assert!(raw.ann.try_choose(&post, "A").is_none());
    raw.respond(&raw.ann.choose(&post, "B"), 7, say("b")).await;
    raw.respond(&raw.ann.choose(&post, "B"), 4, say("c")).await;
}
