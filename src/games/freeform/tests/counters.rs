//! The map and its counters.

use super::*;

fn distance(table: &Table, from: &str, to: &str) -> String {
    let question = Question::Distance { from: from.into(), to: to.into() };
    table.view(GM).answer(&question).unwrap_or_else(|refusal| refusal.why)
}

#[test]
fn a_counter_has_an_owner_a_kind_and_values_that_one_order_changes() {
    let mut table = Table::new(true);
    table.send(GM, "grid hex 9x9; place Guards at B2 for Red hidden, strength 7, sight 2");
    assert_eq!(told(&table.send(GM, "set Guards strength -1")), "Guards (Red): strength 7 → 6.");
    table.send(GM, "set guards cavalry, morale = -2, sight off; rename Guards to Old Guard");
    table.send(GM, "give Old Guard to Blue; set Old Guard strength +3");
    assert_eq!(
        table.unit(BLUE, "old"),
        "Old Guard (Blue) at B2, hidden, cavalry, strength 9, morale -2"
    );
    assert!(table.view(RED).unit("old").is_err());
    table.refuses(GM, "set Old Guard strenght -1", "Did you mean strength");
    table.refuses(GM, "set Old Guard steps -1", "has no steps yet");
    table.refuses(GM, "set Old Guard strength 1.5", "not a whole number");
    table.refuses(GM, "place Foot at B2 strength 7", "Put a comma");
}

#[test]
fn an_order_moves_several_counters_or_a_stack_along_a_path() {
    let mut table = Table::new(true);
    table.send(
        GM,
        "grid hex 9x9; place Foot, Horse, Guns at B2 for Red; place Keep at B2 for Red, fort",
    );
    table.send(GM, "place Scouts at C5 for Blue; move stack B2 to C5 via C2, C4");
    table.refuses(GM, "move stack C5 to D5", "More than one side");
    table.send(GM, "move Foot and Horse to D5 E5; move stack Guns to A1");
    assert_eq!(
        table.unit(GM, "all"),
        "__Red__: 4 counters\n- Foot at E5\n- Horse at E5\n- Guns at A1\n- Keep at B2, fort\n\
         __Blue__: 1 counter\n- Scouts at C5"
    );
    assert_eq!(table.unit(RED, "blue"), "__Blue__: 1 counter\n- Scouts at C5");
}

#[test]
fn replies_use_the_maps_own_numbering() {
    let mut table = Table::new(true);
    let laid = table.send(GM, "grid hex 99x99 pointy from 0101 undrawn; place Army at 9999");
    assert!(told(&laid).contains("0101 to 9999") && told(&laid).contains("placed at 9999"));
    table.refuses(GM, "move Army to C4", "0101 to 9999");
    table.refuses(GM, "grid hex 100x10", "2 to 99");
    assert_eq!(distance(&table, "army", "9799"), "9999 to 9799 is **2 hexes**, by 9899.");
}

#[test]
fn named_places_are_as_far_apart_as_their_links() {
    let mut table = Table::new(true);
    table.send(
        GM,
        "places Paris, Lyon, Nice, Elba; link Paris to Lyon to Nice; place Napoleon at Paris",
    );
    assert_eq!(distance(&table, "Napoleon", "nice"), "Paris to Nice is **2 links**, by Lyon.");
    assert_eq!(distance(&table, "Paris", "Elba"), "No links lead from Paris to Elba.");
    table.refuses(GM, "move Napoleon to Lyno", "Did you mean Lyon");
    assert!(table.view(RED).draw(Some("Lyon"), None).unwrap()[0].alt.contains("around Lyon"));
}

#[test]
fn a_track_keeps_a_score_in_the_open_or_for_one_team() {
    let mut table = Table::new(true);
    table.send(
        GM,
        "team Allies: Red, Blue; track VP +2; track VP +2; track Gold 9 for Allies hidden",
    );
    table.send(GM, "track gold -4 for allies");
    table.shows(BLUE, "VP 4 · 🔒 Gold (Allies) 5");
    table.hides(GREEN, "Gold");
}

#[test]
fn the_thousands_of_a_number_are_not_taken_for_part_of_a_tracks_name() {
    Table::new(true).refuses(GM, "track Gold 1,500", "with no comma");
}

#[test]
fn a_team_wins_by_the_gms_word_or_when_its_enemies_have_resigned() {
    for resigns in [true, false] {
        let mut table = Table::new(true);
        table.send(GM, "team Allies: Red, Blue");
        drop(if resigns { table.position.resign(GREEN) } else { table.send(GM, "win Allies") });
        let awaiting = table.position.standing().awaiting;
        assert_eq!(awaiting.outcome().unwrap().winner.as_ref().unwrap().id, "red+blue");
    }
}

#[test]
fn with_no_gm_seats_take_turns_and_an_enemys_counter_is_moved_on_the_record() {
    let mut table = Table::new(false);
    let set_up = "map: grid square 8x8; map: place King at E1; map: place Spy at A1 hidden; map: turns Blue, Red";
    table.all_send(&[(RED, set_up)]);
    let awaited = |table: &Table| table.position.standing().awaiting.seats().to_vec();
    assert_eq!(awaited(&table), [BLUE]);
    table.refuses(BLUE, "map: remove Spy", "You see no counter");
    table.refuses(BLUE, "map: hide King", "not yours");
    let moved = table.send(BLUE, "map: move King to E2");
    assert_eq!(
        (told(&moved), audiences(&moved)),
        ("By Blue: King (Red) moves to E2.".into(), vec![Audience::All])
    );
    table.send(GREEN, "map: remove King");
    assert_eq!(awaited(&table), [RED], "an order out of turn ends no go");
    table.send(RED, "");
    table.send(GREEN, "");
    assert_eq!((table.position.standing().turn, awaited(&table)), (3, vec![BLUE]));
}

#[test]
fn a_crowded_map_comes_with_close_ups_that_hold_every_counter() {
    let mut table = Table::new(true);
    let place = |nth: usize| {
        format!("place U{nth} at {:02}{:02}", 2 + nth % 5 + nth / 20 * 50, 2 + nth % 20 / 5)
    };
    table.send(GM, &format!("grid hex 60x40; {}", crate::text::join((0..40).map(place), "; ")));
    let pictures = table.view(RED).draw(None, None).unwrap();
    assert_eq!(pictures.len(), 3);
    assert!(
        (0..40).all(|nth| pictures[1..].iter().any(|it| it.alt.contains(&format!("U{nth} at"))))
    );
}

#[test]
fn a_grid_that_is_nearly_all_in_use_is_shown_to_its_last_row() {
    let mut table = Table::new(true);
    table.send(GM, "grid hex 20x16; place Van at B2; place Rear at S12");
    let map = |focus| table.view(RED).draw(focus, None).unwrap().remove(0).png;
    assert!(map(None) == map(Some("all")));
}
