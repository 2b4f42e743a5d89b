//! `/game find`.

use super::*;

#[tokio::test]
async fn only_what_the_user_could_join_is_listed() {
    let club = Club::new().await;
    club.ok("zoe", "/game find").await.says("No game here");
    club.visit("full").duel().await;
    club.visit("lobby").say("ann", "/game new team side:red").await;
    club.visit("kept").say("ann", "/game new duel opponent:@cat").await;
    club.visit("left").duel().await.say("ben", "/game leave").await;
    club.visit("cup").say("org", "/league new title:Cup scenarios:duel").await;
    club.visit("cup").say("ann", "/league join").await;

    let found = club.say("zoe", "/game find").await;
    let lines = "- <#left> **Duel**, in turn 1, wants a substitute for Blue: `/game join`\n\
                 - <#lobby> **Team**, not started, wants a player for Blue or Mate: `/game join`\n\
                 - <#cup> **Cup**, a round robin with 1 player: `/league join`\n";
    assert!(found.ends_with(lines) && found.matches("- <#").count() == 3, "{found}");
    has(club.say("cat", "/game find").await, "<#kept>");
    club.ok("ann", "/game find").await.says("No game here");

    club.abroad().send("zoe", "/game find").await.says("No game here");
    let join = club.visit("left").ok("zoe", "/game find").await.button("Join the game here");
    club.visit("left").ok("zoe", &join).await.says("You play **Blue**");
}
