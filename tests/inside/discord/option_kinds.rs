//! Whatever the referee's table of commands may hold reaches Discord and comes back as values.

use adjutant::internals::discord::{CommandNode, fetch_options};
use adjutant::internals::referee::{CommandError, Kind, OptionSpec, Spec, UserId, Value};
use serenity::all::{CommandInteraction, ResolvedValue};

use super::*;
use crate::standin::{APPLICATION, Fault, Route};

const fn option(name: &'static str, kind: Kind) -> OptionSpec {
    OptionSpec { name, description: "An option", kind, required: false, autocomplete: false }
}

static EVERY_KIND: Spec = Spec {
    path: &["table", "own", "add"],
    description: "Takes one of everything",
    options: &[
        option("name", Kind::Text(usize::MAX)),
        option("modifier", Kind::Integer { least: -5, most: i64::MAX }),
        option("private", Kind::Boolean),
        option("for", Kind::User),
        option("die", Kind::Choice(&["d6", "d10"])),
        option("file", Kind::Attachment),
    ],
    scope: adjutant::internals::referee::Scope::Anywhere,
};

async fn values(api: &Api, sent: Sent) -> Result<Vec<(String, Value)>, CommandError> {
    let interaction: CommandInteraction = serde_json::from_value(sent.payload()).unwrap();
    let mut given = interaction.data.options();
    while let Some(ResolvedValue::SubCommand(inner) | ResolvedValue::SubCommandGroup(inner)) =
        given.first().map(|option| option.value.clone())
    {
        given = inner;
    }
    let mut values = fetch_options(api, &given).await?;
    values.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(values)
}

#[tokio::test(flavor = "multi_thread")]
async fn every_kind_of_option_is_registered_and_read_even_in_a_users_own_app() {
    let club = Club::without_bot().await;
    let api = club.api(TOKEN);
    let commands: Vec<_> = CommandNode::tree(&[&EVERY_KIND], 0)
        .iter()
        .map(|branch| branch.registration(true))
        .collect();
    api.http_for_interaction(APPLICATION.into()).create_global_commands(&commands).await.unwrap();
    let Table { ann, ben, .. } = club.table(Place::Elsewhere);
    let add = |options| ann.slash("/table own add", options);
    let file = |text: &str| json!({"name": "crt.csv", "text": text});

    let given = json!({"name": "crt", "modifier": -2, "private": true, "for": ben.option(), "die": "d10", "file": file("1,hit")});
    let expected = [
        ("die", Value::Text("d10".into())),
        ("file", Value::Attachment { name: "crt.csv".into(), bytes: b"1,hit".into() }),
        ("for", Value::User(UserId::new(ben.id))),
        ("modifier", Value::Integer(-2)),
        ("name", Value::Text("crt".into())),
        ("private", Value::Boolean(true)),
    ];
    assert_eq!(
        values(&api, add(given)).await.unwrap(),
        expected.map(|(name, value)| (name.to_owned(), value))
    );

    let too_large = values(&api, add(json!({"file": file(&"x".repeat((10 << 20) + 1))}))).await;
    assert!(too_large.unwrap_err().0.contains("10 MiB"));
    assert_eq!(club.discord.tries(Route::Download), 1, "it was refused unfetched");
    club.discord.inject(Route::Download, 1, Fault::Refuse(404, 0));
    assert!(
        values(&api, add(json!({"file": file("x")})))
            .await
            .unwrap_err()
            .0
            .contains("attach it again")
    );
    assert_eq!(club.discord.take_violations().len(), 3, "no bot was there to answer");
}
