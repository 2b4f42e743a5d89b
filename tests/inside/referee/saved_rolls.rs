//! `/saved`, and the buttons of a roll that has several meanings.

use adjutant::internals::store::StoreError;

use super::*;

impl Club {
    async fn saved_names(&self, user: &str, typed: &str) -> Vec<Choice> {
        let spec = specs().iter().find(|spec| spec.path == ["saved", "roll"]).unwrap();
        let typing = Typing { spec, option: "name".into(), typed: typed.into(), others: vec![] };
        self.referee.complete(self.caller(user), typing).await
    }
}

#[tokio::test]
async fn a_persons_roll_follows_them_and_nobody_else_sees_it() {
    let club = Club::new().await;
    club.ok("ann", "/saved add Épée dice:2d1+1").await.says("for you: `2d1 + 1`");
    club.ok("ann", "/saved roll epee").await.says("`2d1 + 1` Épée: [1, 1] + 1 = **3**");
    for away in [club.abroad(), club.in_server(None)] {
        away.ok("ann", "/saved roll ep").await.says("= **3**");
    }
    club.refused("ben", "/saved roll epee", "no saved rolls").await;
    club.refused("mod", "/saved remove Épée", "no saved rolls").await;
    assert!(club.saved_names("ben", "").await.is_empty());
    club.refused("ann", "/saved roll epie", "Did you mean Épée?").await;

    let reroll = club.ok("ann", "/saved roll epee").await.button("Reroll");
    club.ok("ben", &reroll).await.says("Épée: [1, 1] + 1 = **3**");
}

#[tokio::test]
async fn a_servers_roll_is_for_its_members_and_kept_by_its_keepers() {
    let club = Club::new().await.duel().await;
    club.refused("ben", "/saved add Volley dice:3d1 server:true", "Leave out `server:`").await;
    club.ok("mod", "/saved add Volley dice:3d1 server:true").await;
    club.ok("ben", "/saved roll volley").await.says("**3**");
    let away = club.visit("away");
    away.abroad().refused("ben", "/saved roll volley", "no saved").await;
    away.in_server(None).refused("mod", "/saved add a dice:d6 server:true", "Only a").await;

    club.ok("ann", "/saved add Rally dice:4d1 server:true").await;
    club.refused("ann", "/saved add volley dice:d6 server:true", "who saved Volley").await;
    club.refused("ann", "/saved remove Volley", "who saved Volley").await;
    club.refused("mod", "/saved remove Ral", "whole name").await;
    let back = club.ok("mod", "/saved remove Rally").await.says("4d1").button("Put it back");
    club.refused("ben", "/saved roll rally", "No saved roll").await;
    club.ok("mod", &back).await;
    club.ok("ben", "/saved roll rally").await.says("**4**");
}

#[tokio::test]
async fn each_suggestion_rolls_its_own_dice_whether_its_label_or_its_value_is_sent() {
    let club = Club::new().await;
    club.ok("mod", "/saved add Volley dice:3d1 server:true").await;
    club.ok("ann", "/saved add volley dice:2d1").await;
    club.ok("ann", "/saved add Rally dice:5d1").await;
    let choices = club.saved_names("ann", "vol").await;
    let labels: Vec<_> = choices.iter().map(|choice| choice.label.as_str()).collect();
    assert_eq!(labels, ["volley · 2d1", "Volley (server) · 3d1"]);
    for (choice, total) in choices.iter().zip(["**2**", "**3**"]) {
        for sent in [&choice.label, &choice.value] {
            club.ok("ann", &format!("/saved roll {sent}")).await.says(total);
        }
    }
}

#[tokio::test]
async fn a_saved_roll_uses_the_games_dice_and_keeps_its_secrets() {
    let club = Club::new().await.duel().await;
    club.ok("ben", "/saved add Ambush dice:3d6").await;
    let heard = club.ok("ben", "/saved roll ambush gm:true").await;
    assert!(heard.posts.iter().all(|post| !post.text.contains("Ambush")));
    assert!(heard.button("Reroll").ends_with("gm:true"));
    let drawn = "SELECT count(*) || '' FROM draws WHERE purpose = '/roll by ben'";
    assert_eq!(club.probe(drawn).await, ["3"]);
}

#[tokio::test]
async fn only_a_roll_that_can_be_read_is_saved_and_no_more_than_the_limit() {
    let club = Club::new().await;
    club.refused("ann", "/saved add Bad dice:2d6+", "missing").await;
    club.refused("ann", "/saved add <@ben> dice:2d6", "cannot hold").await;
    club.refused("ann", "/saved add Oops dice:2d6 servr:true", "looks like an option").await;
    for nth in 0..100 {
        club.ok("ann", &format!("/saved add Roll {nth} dice:1d20+{nth} for the long list")).await;
    }
    club.refused("ann", "/saved add More dice:d6", "100 saved rolls at most").await;
    club.ok("ann", "/saved add roll 7 dice:d6").await.says("replaces **Roll 7** 1d20+7");
    club.ok("ben", "/saved add More dice:d6").await;

    let (mut listed, mut next) = (0, Some("/saved list".to_owned()));
    while let Some(line) = next {
        let heard = club.ok("ann", &line).await;
        listed += heard.reply.message.text.matches("\n- ").count()
            + usize::from(heard.reply.message.text.starts_with("- "));
        next = heard.buttons().find(|it| it.label == "Next").map(|it| it.id.clone());
    }
    assert_eq!(listed, 100);
}

#[tokio::test]
async fn forgetting_a_person_deletes_their_rolls_and_leaves_the_servers() -> Result<(), StoreError>
{
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("a.db");
    let url = path.to_str().unwrap();
    let club = Club::at(url).await;
    club.ok("mod", "/saved add Mine dice:d6 # Whisper").await;
    club.ok("mod", "/saved add Ours dice:2d1 server:true").await;
    club.ok("ben", "/saved add Duel dice:d6 against <@mod>").await;
    club.referee.close().await;

    let counts = Store::forget_user(url, &UserId::new("mod"), true, |_| unreachable!()).await?;
    assert!(counts.contains(&("saved rolls", 1)), "{counts:?}");
    assert!(!std::fs::read(&path)?.windows(7).any(|word| word == b"Whisper"));
    let club = Club::at(url).await;
    let rows = club.probe("SELECT saved_by || ': ' || dice FROM saved_rolls ORDER BY key").await;
    assert_eq!(rows, ["ben: d6 against a former member", "a former member: 2d1"]);
    club.ok("ben", "/saved roll ours").await.says("**2**");
    Ok(())
}

#[tokio::test]
async fn a_doubtful_roll_has_a_button_for_each_meaning_and_stays_as_private() {
    let club = Club::new().await;
    let heard = club.refused("ann", "/roll 3d6e6 volley private:true", "Dice bots differ").await;
    assert_eq!(heard.button("3d6!o"), "/roll dice:3d6!o # volley private:true");
    club.ok("ann", &heard.button("3d6!")).await.says("`3d6!` volley");

    let heard = club.refused("ann", "/odds 4d6 wits, best 3 at_least:18", "instruction").await;
    club.ok("ann", &heard.button("4d6kh3")).await.says("At least 18: **1.62%**");
    club.ok("ann", &heard.button("It is only a label")).await.says("4 to 24");
}
