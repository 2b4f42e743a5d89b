//! What a newcomer types: words with two meanings, typos, and orders by other names.

use super::*;

#[test]
fn words_that_may_be_meant_for_other_readers_are_refused_with_no_mend() {
    let table = with_a_spy();
    let named = [
        "say to Red only: the bridge is mined",
        "say to Red the bridge is mined",
        "say in private to Bleu: the bridge is mined",
        "say to all but Red: the bridge is mined",
        "say (Red only) the bridge is mined",
        "say the bridge is mined, for Red only.",
        r#"say "the bridge is mined" to Red"#,
    ];
    let run_on = [
        "tell Red: the spy is at A1. tell Blue: all quiet",
        "tell Red: the spy is at A1 and Tell Blue: all quiet",
        "tell Red: the spy is at A1. Blue: all quiet",
        r#"tell Red: "the spy is at A1" tell Blue: "all quiet""#,
        "tell Red: 'the spy is at A1'. tell Blue: 'all quiet'",
        "tell Blue: all quiet. move Spy to B2",
        "say Dawn. Tell Red the bridge is mined",
        "say Dawn, memo the bridge is mined",
        "say Dawn. place Mine at B2 for Red, hidden",
    ];
    let misplaced = [
        "place hidden Ranger at A3 for Blue",
        "place Ranger, hiden at A3",
        "place Ranger secretly at A3",
        "place Ranger for Blue at A3",
        "place Foot at A1, Horse at B2",
        "track hidden Gold 9 for Blue",
    ];
    for (all, why) in [(&named[..], "`tell`"), (&run_on[..], "`;`"), (&misplaced[..], "name")] {
        for typed in all {
            let refusal = table.refusal(typed);
            assert!(refusal.why.contains(why), "{typed}: {refusal}");
            assert!(refusal.why.contains("quotation marks") && refusal.instead.is_none());
        }
    }
}

#[test]
fn words_with_one_meaning_and_words_in_quotation_marks_are_taken() {
    let mut table = with_a_spy();
    for typed in [
        "say Ulm falls to Red",
        "say to all: Red has won",
        "say To the north, Red advances. Only Blue holds",
        "say Score: Red 3, Blue 2",
        r#"say "To Red: our thanks""#,
        "say 'Red: 3, Blue: 2'",
        "say Red: 3, Blue: 2",
        "place Men at Arms at B2",
        "place Hidden Valley at B3",
        r#"place "The hidden ford" at B4"#,
        "track Secret aims 2",
        "track Secret aims +1",
    ] {
        assert_eq!(audiences(&table.send(GM, typed)), [Audience::All], "{typed}");
    }
    assert_eq!(table.view(BLUE).unit_names(), ["Men at Arms", "Hidden Valley", "The hidden ford"]);
    for typed in [
        "tell Red: You are seen. Tell Blue nothing. If pressed, move Spy to B2",
        r#"tell Red: "Ride on. Tell Blue: all quiet""#,
        "place Secret Police in C3 for Red hidden",
    ] {
        assert!(!audiences(&table.send(GM, typed)).contains(&Audience::All), "{typed}");
    }
}

#[test]
fn a_refusal_speaks_of_the_order_that_was_tried() {
    let table = with_a_spy();
    for (typed, why) in [
        ("place Guards C4", "`place Guards at C4`"),
        ("place Guards at C4 for bleu", "Did you mean Blue?"),
        ("place Guards at A2 for Blue, hiden", "Did you mean `hidden`?"),
        ("place Guards at A2 for Blue secretly", "Did you mean `hidden`?"),
        ("put Guards at C4", "`place Guards at C4`"),
        ("kill Spy", "`remove Guards`"),
        ("next turn", "`/done`"),
        ("hex grid 10 by 10", "`grid hex 10x10`"),
        ("move Spy to B2 done", "`; done`"),
        ("show Spyy", "Did you mean Spy?"),
    ] {
        let refusal = table.refusal(typed).why;
        assert!(refusal.contains(why) && !refusal.contains("looks like"), "{typed}: {refusal}");
    }
}

#[test]
fn the_read_back_says_when_a_command_was_taken_as_text() {
    let table = Table::new(true);
    let read_back = |typed| table.view(RED).read_back(&table.draft(RED, typed));
    assert!(read_back("Attack; Undo").contains("`/undo`"));
    assert!(read_back("Attack. Done").contains("`; done`"));
    assert!(!read_back("Undo the ropes").contains("taken as text"));
}
