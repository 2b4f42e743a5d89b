//! The table of commands, reading a typed line, and completing one.

use super::*;

fn refusal(line: &str) -> String {
    line.parse::<Command>().unwrap_err().0
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

#[test]
fn every_command_is_within_discords_limits() {
    let fits = |description: &str| (1..=100).contains(&description.chars().count());
    for spec in specs() {
        assert!(fits(spec.description), "{}", spec.name());
        assert!(spec.options.is_sorted_by_key(|option| !option.required), "{}", spec.name());
        assert!(spec.options.iter().all(|option| fits(option.description)), "{}", spec.name());
        assert!(spec.path.len() == 1 || groups().any(|(group, _)| group == spec.path[0]));
    }
}

#[test]
fn the_manual_names_every_command() {
    let docs = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/docs"));
    let pages = ["players", "games", "gms"].iter().flat_map(|it| docs.join(it).read_dir().unwrap());
    let manual: String =
        pages.map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap()).collect();
    for spec in specs() {
        assert!(manual.contains(&format!("`{}", spec.name())), "{}", spec.name());
    }
}

#[test]
fn a_value_runs_to_the_commands_next_option() {
    let order: Command = "/order text:all: line\\nside: port replace:true".parse().unwrap();
    assert_eq!(order.option("text"), Some(&text("all: line\nside: port")));
    assert_eq!(order.option("replace"), Some(&Value::Boolean(true)));
}

#[test]
fn the_first_options_name_may_be_left_out() {
    let new: Command = "/Game  NEW sadras Opponent: <@!12>".parse().unwrap();
    assert_eq!(new.to_string(), "/game new scenario:sadras opponent:<@!12>");
    assert_eq!(Opponent::named("<@!12>"), Ok(Opponent::User(UserId::new("12"))));
}

/// It also shows that each option's kind suits the type that its handler has for it.
#[test]
fn every_option_of_every_command_survives_being_shown_and_read() {
    let sample = |option: &OptionSpec| {
        let value = match option.kind {
            Kind::Integer { least, .. } => Value::Integer(least),
            Kind::Boolean => Value::Boolean(true),
            Kind::Choice(words) => text(words[0]),
            Kind::Text(_) | Kind::User => text("<@1>"),
            Kind::Attachment => Value::Attachment { name: "a".into(), bytes: Vec::new() },
        };
        (option.name.to_owned(), value)
    };
    for spec in specs() {
        for extra in spec.options.iter().map(|option| option.name).chain([""]) {
            let given =
                spec.options.iter().filter(|option| option.required || option.name == extra);
            let command =
                Command::from_options(spec.path, given.clone().map(sample).collect()).unwrap();
            if given.clone().all(|option| option.kind != Kind::Attachment) {
                assert_eq!(command.to_string().parse(), Ok(command));
            }
        }
    }
}

#[test]
fn a_button_carries_the_longest_shortcut_and_its_stamp() {
    let id = format!("999999999999.{}/order text:{}", u32::MAX, "é".repeat(60));
    assert!(id.encode_utf16().count() <= 100);
    assert_eq!(Action::from_id(&id).unwrap().to_string(), id);
}

#[test]
fn a_mistyped_command_is_suggested_and_not_run() {
    assert_eq!(refusal("/oder all: line"), "There is no command /oder. Did you mean `/order`?");
    assert!(refusal("/game").starts_with("`/game` is followed by new, join, "));
    assert_eq!(
        refusal("/status"),
        "There is no command /status. Did you mean `/game status` or `/campaign status`?"
    );
    assert_eq!(refusal("/game jion"), "There is no command /game jion. Did you mean `/game join`?");
}

#[test]
fn a_bad_option_says_what_it_takes() {
    assert_eq!(refusal("/game log turn:-1"), "`turn:` takes a whole number from 0 to 9999.");
    assert!(refusal("/table roll a shift:1 colum:2").starts_with("There is no option “colum”"));
    assert_eq!(refusal("/unit"), "`name:` is missing. Use `/unit name:`.");
    let stray = refusal("/game new sadras sdie:french");
    assert!(stray.starts_with("There is no option “sdie” in `/game new scenario: [side:]"));
    assert_eq!(refusal("/done now"), "`/done` takes nothing after it.");
}

#[tokio::test]
async fn each_kind_of_option_is_completed() {
    let club = Club::new().await.duel().await;
    let complete = async |line: &str, typed: &str, others: &[(&str, &str)]| {
        let others =
            others.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let TypedLine { spec, options } = split_line(line).unwrap();
        let typing = Typing { spec, option: options[0].0.name.into(), typed: typed.into(), others };
        club.referee
            .complete(club.caller("ann"), typing)
            .await
            .into_iter()
            .map(|choice| choice.value)
            .collect::<Vec<_>>()
    };
    assert_eq!(complete("/game new scenario:", "DU", &[]).await, ["duel"]);
    assert_eq!(complete("/game new side:", "", &[("scenario", "team")]).await, ["red", "blue"]);
    assert_eq!(complete("/unit name:", "pu", &[]).await, ["Purse"]);
    assert_eq!(complete("/rules topic:", "bidd", &[]).await, ["Toy: Bidding"]);
    assert_eq!(complete("/order text:", "hide x; b", &[]).await, ["hide x; bid 10"]);
    assert_eq!(
        complete("/order text:", "bid 1", &[]).await,
        ["bid 1", "bid 10"],
        "what is legal as typed comes first"
    );
}

proptest::proptest! {
    #[test]
    fn no_line_panics(line in "/(order|game new|map|é) (text:|side:|[ é\u{a0}:a-z]){0,12}") {
        let _: Result<Command, _> = line.parse();
    }
}
