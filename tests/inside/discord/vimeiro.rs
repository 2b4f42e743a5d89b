//! Vimeiro, played through Discord from `/game new` to the result.

use super::taps::Panel;
use super::*;

const VIMEIRO: Game = Game { scenario: "vimeiro", ..BUILT_IN };

#[tokio::test(flavor = "multi_thread")]
async fn two_users_play_vimeiro_to_a_result() {
    let mut club = Club::playing(VIMEIRO).await;
    let table = club.table(Place::Text);
    let Table { channel, ann, ben, .. } = &table;

    let opponent = format!("<@{}>", ben.id);
    ann.slash("/game new", json!({"scenario": "vimeiro", "side": "british", "opponent": opponent}))
        .answer()
        .await;
    let lobby = club.discord.post(*channel, 0, |_| true).await;
    ben.press(&lobby, "Join as French").answer().await;
    let mut reports = vec![club.report(&table, 0).await];

    // Ben writes his opening orders in the form. Ann types one, and takes another from the panel.
    let form = ben.press(&Panel::open(ben, &reports[0]).await.message, "Type").form().await;
    let opening = "thomieres: attack fane\ncharlot: attack anstruther, skirmish reinforced\n\
                   kellermann: attack village via 90/67\njunot: follow kellermann";
    let read_back = ben.submit(&form, opening).answer().await;
    says(&read_back, "Leaving reserve takes an initiative test");
    let preview = ben.press(&read_back, "Preview").answer().await;
    has_map(&preview);
    assert_eq!([read_back.only_for, preview.only_for], [Some(ben.id); 2]);
    says(&ben.press(&read_back, "Send").answer().await, "Sent");
    let read_back = order(ann, "fane: skirmish light, long").await;
    let mut panel = Panel { player: ann, message: read_back };
    panel.taps(&["Add an order", "Acland", "Follow", "Behind Fane"]).await;
    says(&panel.message, "follow Fane in support");
    done(ann).await;

    club.play_out(&table, &mut reports, 6).await;
    says(&ann.slash("/game status", json!({})).answer().await, "is over");
    says(
        &ann.slash("/umpire rally", json!({"class": "C", "general": "good"})).answer().await,
        "44.4%",
    );
    club.stop().await;

    says(&reports[1], "French moves: ");
    for report in &reports {
        assert!(
            report.content.starts_with("**Vimeiro") && !report.content.contains("90/67"),
            "{}",
            report.content
        );
        assert_eq!(report.pings, table.both(), "{}", report.content);
        has_map(report);
    }
}
