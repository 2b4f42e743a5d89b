//! Games with no rules. Gus is the GM, Ann is France and Ben is Austria.

use adjutant::internals::map::Pixels;

use super::*;

impl Club {
    pub async fn freeform() -> Self {
        let club = Self::with_the_real_games().await;
        club.ok("gus", "/game new freeform seats:France, Austria deadline:1 day").await;
        club.ok("ann", "/game join france").await;
        assert_eq!(club.ok("ben", "/game join").await.pings(), ["gus", "ann", "ben"]);
        club
    }

    /// All that the user can find out, as text.
    pub async fn known_to(&self, user: &str) -> String {
        let mut known = String::new();
        for line in [
            "/map",
            "/game log",
            "/game status",
            "/game export",
            "/help",
            "/game recap",
            "/gm act gm",
        ] {
            let message = self.send(user, line).await.reply.message;
            known += &message.text;
            for file in message.files {
                known += &if file.name.ends_with(".png") {
                    file.alt
                } else {
                    String::from_utf8(file.bytes).unwrap()
                };
            }
        }
        known
    }

    pub async fn upload_map(&self, user: &str, bytes: Vec<u8>) -> Heard {
        self.attach(user, ["gm", "map"], "a.png", bytes).await
    }
}

#[tokio::test]
async fn orders_go_to_the_gm_alone_who_replies_in_private_and_has_no_deadline() {
    let club = Club::freeform().await;
    club.ok("ann", "/order March on Ulm until the job is done")
        .await
        .says("is done")
        .says("Not sent yet");
    club.ok("ben", "/order Hold @everyone at Linz; done").await;
    let revealed = club.wait(DAY + HOUR).await.posts("with the GM");
    assert!(
        revealed.pings().ends_with(&["gus"]) && !format!("{:?}", revealed.posts).contains("Ulm")
    );
    assert_eq!(club.wait(30 * DAY).await.posts, []);
    club.ok("gus", "/map").await.says("March on Ulm").says("@\u{200b}everyone at Linz");
    assert_eq!(club.ok("ben", "/order Is the bridge up?; done").await.pings(), ["gus"]);
    club.ok("gus", "/roll 2d6 private:true").await;
    club.refused("gus", "/order tell Prussia: boo", "France or Austria").await;
    let judged = club
        .ok("gus", "/order tell fra: Ulm is empty; say Rain falls; done")
        .await
        .posts("Rain falls");
    assert!(
        judged.posts("<@ann>: a private message").posts("orders for turn 2. Due").posts.len() == 2
    );

    let (ann, ben, zoe) =
        (club.known_to("ann").await, club.known_to("ben").await, club.known_to("zoe").await);
    assert!(ann.contains("Ulm is empty") && !ann.contains("Linz") && !ann.contains("bridge up"));
    assert!(!ben.contains("Ulm") && !zoe.contains("Ulm") && !zoe.contains("Linz"));
    club.ok("gus", "/game log").await.says("2d6");
    club.ok("gus", "/order reveal to all; done").await;
    club.ok("ann", "/order Charge; done").await;
    club.ok("ben", "/done").await.posts("**France**: Charge").posts("**Austria**: no orders");
}

#[tokio::test]
async fn a_counter_is_seen_only_by_its_owner_and_those_that_it_is_shown_to() {
    let club = Club::freeform().await;
    club.refused("gus", "/order place Guards at C4", "no map yet").await;
    let laid = club.ok("gus", "/order grid hex 8x6; place Guards at C4 for France; done").await;
    let public = &laid.posts[0].files[0];
    assert!(public.alt.contains("Guards (France) at C4") && laid.pings().is_empty());
    let hidden =
        club.ok("gus", "/order place Spy at 0102 for austria hidden; move spy to B2; done").await;
    assert_eq!(hidden.posts, []);
    assert_eq!(club.ok("zoe", "/map").await.reply.message.files[0], *public);
    assert!(
        club.known_to("ben").await.contains("Spy (Austria) at B2")
            && !club.known_to("ann").await.contains("Spy")
    );
    club.refused("ann", "/unit spy", "no counter").await;
    club.ok("gus", "/order show spy to France; done").await;
    assert!(
        club.known_to("ann").await.contains("Spy") && !club.known_to("zoe").await.contains("Spy")
    );
    for (order, why) in [
        ("move guards to Z9", "A1 to H6"),
        ("grid square 2x2", "off that grid"),
        ("remove gaurds", "mean Guards"),
    ] {
        club.refused("gus", &format!("/order {order}"), why).await;
    }
    club.refused("ann", "/order map: remove Guards", "The GM sees to that").await;
    assert_eq!(club.both_done().await.posts.last().unwrap().files.len(), 1);
}

#[tokio::test]
async fn the_gms_seat_goes_with_the_office_and_never_to_a_player() {
    let club = Club::freeform().await;
    club.ok("ann", "/order Feint left; done").await;
    club.ok("ben", "/done").await;
    club.ok("gus", "/gm rewind 1.2 confirm:true").await.posts("rewinds");
    club.ok("gus", "/gm act france").await.says("Feint left");
    club.refused("gus", "/gm name ben", "sees every secret").await;
    club.refused("gus", "/gm replace gm bot:true", "/gm name").await;
    club.ok("gus", "/gm name cat").await;
    club.both_done().await.posts("<@cat>: the GM's results of turn 1");
    club.refused("gus", "/done", "no seat").await;
    club.ok("ben", "/game leave").await;
    club.refused("gus", "/game join austria", "know its secrets").await;
    club.ok("ann", "/game resign confirm:true").await.posts("Austria is the last left");
}

#[tokio::test]
async fn with_no_gm_orders_are_revealed_together_and_players_move_their_own_counters() {
    let club = Club::with_the_real_games().await;
    for (seats, why) in
        [("A, a", "Two seats"), ("A, @here", "will not do"), ("A, GM", "You are the GM")]
    {
        club.refused("ann", &format!("/game new freeform seats:{seats}"), why).await;
    }
    club.refused("ann", "/game new sadras seats:A, B", "seats of its own").await;
    club.ok("ann", "/game new freeform side:red").await;
    club.ok("ben", "/game join").await;
    club.ok(
        "ann",
        "/order Dig in; map: grid square 5x5; map: place Fort at E5; map: place Spy \
         at A1 hidden; done",
    )
    .await;
    club.ok("ben", "/order Wait; done")
        .await
        .posts("**Red**: Dig in")
        .posts("Fort (Red) is placed")
        .posts("turn 2");
    club.refused("ben", "/order map: move Spy to B1", "You see no counter").await;
    assert!(!club.known_to("ben").await.contains("Spy"));
    club.ok("ben", "/order map: place Spy at A1").await;
}

#[tokio::test]
async fn an_uploaded_map_is_drawn_on_and_an_oversized_or_corrupt_one_is_refused_clearly() {
    let club = Club::freeform().await;
    let green = Pixels::plain_png(800, 400, [0, 160, 0]);
    club.upload_map("ann", green.clone()).await.says("for the GM");
    club.upload_map("gus", green.clone()).await.posts("lays a new map");
    for (bytes, why) in [
        (vec![0; 9 << 20], "8 MiB at most"),
        (green[..99].to_vec(), "damaged"),
        (vec![1], "not a PNG"),
    ] {
        let heard = club.upload_map("gus", bytes).await.says(why);
        assert!(!heard.reply.ok && heard.posts.is_empty());
    }
    let map =
        club.ok("gus", "/order place Guards at T10; done").await.posts.remove(0).files.remove(0);
    let pixels = adjutant::internals::map::Backdrop::kept(map.bytes).pixels().unwrap().rgb.clone();
    assert!(pixels.iter().filter(|pixel| **pixel == [0, 160, 0]).count() > 800 * 400 * 3 / 4);

    let close_up = club.ok("ann", "/map focus:guards").await.file();
    let pixels = adjutant::internals::map::Backdrop::kept(close_up.bytes).pixels().unwrap();
    assert!(pixels.height > pixels.width, "five squares each way, with the heading and the key");

    let annex = club.next_door();
    annex.ok("gus", "/game new sadras opponent:bot").await;
    annex.upload_map("gus", green).await.says("draws its own map");
}

#[tokio::test]
async fn a_gms_slip_is_answered_in_the_gms_own_words_and_never_sent_to_the_wrong_readers() {
    let club = Club::freeform().await;
    club.ok("gus", "/order grid hex 8x6; place Spy at A1 hidden").await;
    for (typed, meant) in [
        ("mvoe spy to B2", "move spy to B2"),
        ("tell France Dust to the south", "tell France: Dust to the south"),
    ] {
        club.refused("gus", &format!("/order {typed}"), &format!("Try `{meant}`")).await;
    }
    for (typed, why) in [
        ("note France has a spy", "A GM's order starts with"),
        ("tell France and Austria Dust", "a colon"),
        ("tell fra: Dust; more to the south", "In “more to the south”"),
    ] {
        let heard = club.refused("gus", &format!("/order {typed}"), why).await;
        assert!(!format!("{:?}", heard.reply.message).contains("Use “"), "{typed}");
    }
    club.ok("ann", "/order March at dawn.; Screen the south; Rest; done").await;
    club.ok("ben", "/done").await;
    club.ok("gus", "/map").await.says("March at dawn. Screen the south; Rest");
}

#[tokio::test]
async fn an_owner_learns_by_no_road_that_the_gm_has_shown_their_counter() {
    let club = Club::freeform().await;
    club.ok("gus", "/order grid hex 8x6; place Spy at A1 for France hidden; move Spy to C3; done")
        .await;
    let before = club.known_to("ann").await;
    assert_eq!(club.ok("gus", "/order show Spy to Austria; done").await.posts, []);
    assert_eq!(club.known_to("ann").await, before);
}

#[tokio::test]
async fn a_quoted_letter_is_one_line_of_the_stored_draft() {
    let club = Club::freeform().await;
    club.ok("gus", "/order say Dawn").await.says("Public: **GM**: Dawn");
    let letter = "/order tell France: “A spy;\nsay nothing to Austria”";
    club.ok("gus", letter).await;
    club.ok("gus", "/undo").await;
    assert_eq!(club.draft("gus").await, "say Dawn");
    club.ok("gus", letter).await;
    let sent = club.ok("gus", "/done").await.posts("Dawn");
    assert!(
        !format!("{:?}", sent.posts).contains("nothing")
            && !club.known_to("ben").await.contains("nothing to")
    );
    club.ok("ann", "/map").await.says("A spy; say nothing to Austria");
}

#[tokio::test]
async fn no_part_of_a_scenarios_seats_or_tables_name_is_dropped() {
    let club = Club::with_the_real_games().await;
    for typed in ["sad-b", "sadras-b", "ft sadras"] {
        club.refused("gus", &format!("/game new scenario:{typed}"), "no scenario").await;
    }
    club.refused("gus", "/game new sadras side:french-b", "no side").await;
    club.ok("mod", "/table add name:Assault +1 rows:1-6 Rout").await;
    club.ok("gus", "/table roll assault +1").await;
    for typed in ["Assault -1", "ft assault"] {
        club.refused("gus", &format!("/table roll {typed}"), "no table").await;
    }
}

#[tokio::test]
async fn long_notes_are_stored_at_about_their_own_size_and_can_be_read_and_rewound() {
    let club = Club::freeform().await;
    club.ok("ann", "/order March on Ulm; done").await;
    club.ok("ben", "/done").await;
    let stored = async || -> usize {
        let sql = "SELECT (page_count * page_size) || '' FROM pragma_page_count, pragma_page_size";
        club.probe(sql).await[0].parse().unwrap()
    };
    let before = stored().await;
    for nth in 0..100 {
        club.ok("ann", &format!("/order Note {nth}: {}; done", "x".repeat(3900))).await;
    }
    assert!(stored().await - before < 100 * 3900 * 3 / 2, "{before} grew to {}", stored().await);
    let known = club.known_to("gus").await;
    assert!((0..100).all(|nth| known.contains(&format!("Note {nth}: xxx"))));

    club.ok("gus", "/order say Rain falls; done").await;
    let log =
        club.probe("SELECT turn || '.' || number FROM log WHERE text LIKE '%Rain falls'").await;
    club.ok("gus", &format!("/gm rewind {} confirm:true", log[0])).await.posts("rewinds");
    club.ok("gus", "/map").await.says("March on Ulm");
    assert!(
        club.known_to("gus").await.contains("97 earlier messages")
            && club.draft("gus").await == "say Rain falls"
    );
    club.ok("gus", "/gm rewind 1.2 confirm:true").await;
    assert_eq!(club.draft("ann").await, "March on Ulm");
}

#[tokio::test]
async fn an_and_that_may_join_two_seats_is_asked_about() {
    let club = Club::with_the_real_games().await;
    for seats in ["France and Austria", "France, Austria and Prussia", "France vs Austria"] {
        club.refused("gus", &format!("/game new freeform seats:{seats}"), "two seats or one").await;
    }
    for (seats, name) in [
        ("Trinidad and Tobago, Cuba", "Trinidad and Tobago"),
        ("Cuba, “Trinidad and Tobago”", "Trinidad and Tobago"),
        ("France, Austria, and Prussia", "Prussia"),
    ] {
        let club = Club::with_the_real_games().await;
        club.ok("gus", &format!("/game new freeform seats:{seats} side:{name}"))
            .await
            .says(&format!("You play **{name}**"));
    }
}
