mod layouts;
mod odds;
mod rolls;
mod samples;
mod workbooks;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::consult::Lookup;
use super::*;
use crate::dice::{Dice, Expr};

const WEATHER: &str = "2d6,Weather\n≤3,Gale\n4–6,\"Rain, 1d4 turns\"\n7,Légère brise\n8+,Clear\n";
const COMBAT: &str = "Combat\nd6 \\ Odds,1:2,1:1,2:1,3:1\n1-2,AE,AR,EX,D1\n3-5,AR,,D1,D2\n\
     6,EX,D1,D2,DE\nDE = Defender eliminated\n";

fn reading(bytes: impl AsRef<[u8]>) -> Result<Reading, TableError> {
    Table::read(
        bytes.as_ref(),
        &ReadOptions { file_name: "Weather.csv".into(), ..ReadOptions::default() },
    )
}

fn table(bytes: impl AsRef<[u8]>) -> Table {
    reading(bytes).unwrap().table
}

fn fault(bytes: impl AsRef<[u8]>) -> String {
    reading(bytes).unwrap_err().to_string()
}

fn die(text: &str) -> Option<String> {
    table(text).die.map(|die| die.to_string())
}

/// The answer when dice numbered from 1 show these faces.
fn rolled<const N: usize>(
    table: &Table,
    throw: Throw<'_>,
    others: &[&Table],
    faces: [u32; N],
) -> String {
    table.roll(throw, others, &mut Dice::loaded(faces.map(|face| face - 1)), "test").unwrap().text
}

#[test]
fn a_clean_file_is_read_as_written() {
    let weather = table(WEATHER);
    assert_eq!((weather.title.as_str(), weather.shape().as_str()), ("Weather", "2d6, 4 rows"));
    assert_eq!(
        weather.listing(),
        "**≤3** Gale (8.33%)\n**4–6** Rain, 1d4 turns (33.33%)\n**7** Légère brise (16.67%)\n\
         **8+** Clear (41.67%)"
    );
    let combat = table(COMBAT);
    assert_eq!(
        (combat.title.as_str(), combat.shape().as_str()),
        ("Combat", "1d6, 3 rows by 4 columns")
    );
    assert_eq!(combat.cells[1], ["AR", "", "D1", "D2"]);
}

#[test]
fn a_list_with_commas_is_refused_with_the_spelling_that_works() {
    for typed in ["gold, silver, copper", "gold | silver | copper", "gold/silver/copper"] {
        assert!(fault(typed).ends_with("“gold; silver; copper”."), "{typed}");
    }
    assert!(fault("Gold coins, a sword, 2 gems").contains("“Gold coins; a sword; 2 gems”"));
    assert_eq!(table("gold; silver; copper").shape(), "1d3, 3 rows");
    assert!(fault("d6, Result").contains("no results under the header"));
}

#[test]
fn any_delimiter_gives_the_same_table() {
    for joint in [";", "\t", " | ", ", "] {
        let text = WEATHER.replace(", ", "¬").replace(',', joint).replace('¬', ", ");
        assert_eq!(table(&text), table(WEATHER), "{joint:?}");
        assert_eq!(table(COMBAT.replace(',', joint)), table(COMBAT), "{joint:?}");
    }
    assert_eq!(table(format!("sep=;\n{}", COMBAT.replace(',', ";"))), table(COMBAT));
}

#[test]
fn any_encoding_and_line_ending_gives_the_same_table() {
    let marked = format!("\u{feff}{WEATHER}");
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let files = [
        marked.clone().into_bytes(),
        little(&marked),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&WEATHER.replace('≤', "<=")).0.into_owned(),
        WEATHER.replace('\n', "\r\n").into_bytes(),
        WEATHER.replace('\n', "\r").into_bytes(),
    ];
    for (nth, file) in files.iter().enumerate() {
        assert_eq!(table(file), table(WEATHER), "file {nth}");
    }
}

#[test]
fn a_title_and_empty_rows_and_columns_change_nothing() {
    assert_eq!(
        table(format!("Weather,,\n,,\n\n{}", WEATHER.replace('\n', ",,\n,,\n"))),
        table(WEATHER)
    );
    assert_eq!(table(format!("Weather\n,{}", WEATHER.replace('\n', "\n,"))), table(WEATHER));
}

#[test]
fn the_rolls_need_not_be_the_first_column_and_a_header_may_take_two_rows() {
    assert_eq!(table("Sky,d6\nRain,1-2\nClear,3-6"), table("d6,Sky\n1-2,Rain\n3-6,Clear"));
    assert_eq!(table("d6,Odds\n,1:1,2:1\n1-6,a,b"), table("d6 \\ Odds,1:1,2:1\n1-6,a,b"));
    assert_eq!(table(format!("# Exported: today\n{WEATHER}")).title, "Weather");
}

#[test]
fn rows_may_be_pasted_as_people_type_them() {
    let clean = table("Roll,Result\n1-3,Miss\n4-5,\"2 hits, retreat\"\n6,Rout");
    for pasted in [
        "1-3 Miss; 4-5 2 hits, retreat; 6 Rout",
        "1 - 3: Miss\n4 or 5: 2 hits, retreat\n6: Rout",
        "1-3 - Miss\n4-5 - 2 hits, retreat\n6. Rout",
        "| Roll | Result |\n|---|---|\n| 1-3 | Miss |\n| 4-5 | 2 hits, retreat |\n| 6 | Rout |",
        "From,To,Result\n1,3,Miss\n4,5,\"2 hits, retreat\"\n6,6,Rout",
    ] {
        assert_eq!(table(pasted), clean, "{pasted}");
    }
}

#[test]
fn the_die_is_the_one_named_or_the_one_that_fits() {
    assert_eq!(die("Roll (2d6),Result\n0-7,a\n8-14,b").as_deref(), Some("2d6"));
    assert_eq!(die("2-7,a\n8-12,b").as_deref(), Some("2d6"));
    assert_eq!(die("d10,Result\n0-3,a\n4-9,b").as_deref(), Some("1d10z"));
    assert_eq!(die("11-36,a\n41-66,b").as_deref(), Some("1d66"));
    assert_eq!(die("≤0,a\n1-6,b\n7+,c"), None);
}

#[test]
fn double_nought_is_a_hundred_at_the_end_and_nought_at_the_start() {
    assert_eq!(table("01-95,a\n96-00,b").rows.headings, ["1–95", "96–100"]);
    assert_eq!(table("d%,Result\n01-99,a\n00,b").rows.headings, ["1–99", "100"]);
    assert_eq!(table("d%,Result\n00,a\n01-99,b").shape(), "1d100z, 2 rows");
}

#[test]
fn a_gap_or_an_overlap_is_refused_by_its_row() {
    assert_eq!(
        fault("d6,Result\n\n1-2,a\n5-6,b"),
        "Row 4: there is no result for 3–4, between 1–2 in row 3 and 5–6."
    );
    assert_eq!(fault("d6,Result\r\n1-3,a\r\n\r\n3-6,b"), "Row 4: 3–6 overlaps 1–3 in row 2.");
    assert_eq!(
        fault("2d6,Result\n2-7,a\n8-11,b"),
        "Row 3: `2d6` can roll 12, which has no result."
    );
}

#[test]
fn what_a_spreadsheet_spoiled_is_refused_by_its_row() {
    for date in ["03-Jan", "1/3/2025", "2025-01-03", "45660"] {
        assert!(
            fault(format!("Roll,Result\n{date},a\n4,b"))
                .starts_with(&format!("Row 2: “{date}” looks like a date"))
        );
    }
    assert!(
        fault("d6,01:02,01:01\n1-6,a,b").starts_with("Row 1: “01:02” looks like a date or a time")
    );
    assert!(fault("d6,Result\n?0,a\n1+,b").starts_with("Row 2: “?0” may have lost a ≤"));
}

#[test]
fn a_broken_file_says_what_is_wrong() {
    for (file, cause) in [
        ("d6,Result\none,a\n2-6,b", "Row 2: “one” is not a roll"),
        ("d6,Result\n1-3,a, b\n4-6,c", "Row 2: “b” is under no heading"),
        ("d6,Result\n1-3,a\n4-6,", "Row 3: “4-6” has no result"),
        ("d6,Result\n1-3,a\n4-5,\"b\n6,c", "Row 3: a quotation mark is never closed"),
        ("d6,A,a\n1-6,x,y", "Row 1: a second column"),
        ("Die: 2d\n1-6,a", "Row 1: The number of faces"),
        ("d6,Result\n,a\n2-6,b", "Row 2: the roll is missing"),
        ("d6,Result\n", "There are no results"),
        ("PK\x03\x04", "That is not an `.xlsx` or `.ods` workbook"),
        ("", "There is no table"),
        (&"1,a\n".repeat(70_000), "A table's file holds 256 KB"),
        (&(1..=1001).map(|n| format!("{n},a\n")).collect::<String>(), "A table has 1000 rows"),
    ] {
        assert!(fault(file).starts_with(cause), "{cause}: {}", fault(file));
    }
}

#[test]
fn a_roll_names_its_dice_modifier_and_result() {
    let weather = table(WEATHER);
    let text = rolled(&weather, Throw { modifier: -2, ..Throw::default() }, &[], [3, 4, 2]);
    assert_eq!(text, "Weather: `2d6` rolls [3, 4] = 7, -2 = 5 → **Rain, 2 turns** (`1d4` rolls 2)");
}

#[test]
fn strengths_round_down_to_a_column_and_a_roll_off_the_end_takes_the_end() {
    let throw = Throw { under: Some("14:5"), shift: 1, modifier: 2, ..Throw::default() };
    assert_eq!(
        rolled(&table(COMBAT), throw, &[], [6]),
        "Combat, Odds 2:1 (for 14:5) shifted +1 to 3:1: `1d6` rolls 6, +2 = 8, read as 6 → \
         **DE** (Defender eliminated)"
    );
    assert_eq!(
        table(COMBAT).look_up(Some("1"), Some("1-3"), 0).unwrap().text,
        "Combat, d6 1–2, Odds 1:2 (for 1-3, which is **below the lowest column**) → **AE**"
    );
    let unknown = table(COMBAT).look_up(Some("1"), Some("siege"), 0).unwrap_err();
    assert_eq!(unknown.to_string(), "There is no column “siege”. Use 1:2, 1:1, 2:1 or 3:1.");
}

#[test]
fn a_d66_is_modified_along_its_faces() {
    let text = rolled(
        &table("11-16,a\n21,b\n22-66,c"),
        Throw { modifier: 1, ..Throw::default() },
        &[],
        [6],
    );
    assert_eq!(text, "Weather: `1d66` rolls 16, +1 = 21 → **b**");
}

#[test]
fn a_look_up_gives_a_cell_or_a_whole_row() {
    let combat = table(COMBAT);
    let cell = combat.look_up(Some("4"), Some("2-1"), 0).unwrap();
    assert_eq!(
        cell,
        Lookup {
            text: "Combat, d6 3–5, Odds 2:1 → **D1**".into(),
            place: Place { row: Some(1), column: Some(2) }
        }
    );
    assert_eq!(
        combat.look_up(Some("4"), None, 0).unwrap().text,
        "Combat, d6 3–5\n1:2 **AR** · 1:1 **–** · 2:1 **D1** · 3:1 **D2**"
    );
}

#[test]
fn the_die_may_run_across_the_top() {
    let fire = table("Troops \\ d6,1-4,5-6\nLine,-,1\nGuard,1,2");
    let text = rolled(&fire, Throw { under: Some("gu"), ..Throw::default() }, &[], [5]);
    assert_eq!(text, "Weather, Troops Guard: `1d6` rolls 5 → **2**");
}

#[test]
fn a_result_leads_to_another_table_and_a_loop_stops() {
    let events = table("Events\n1-5,Quiet\n6,Roll on the Weather table");
    let text = rolled(&events, Throw::default(), &[&table(WEATHER)], [6, 1, 1]);
    assert_eq!(
        text,
        "Events: `1d6` rolls 6 → **Roll on the Weather table**\n↳ Weather: `2d6` rolls [1, 1] = \
         2 → **Gale**"
    );
    assert!(
        rolled(&events, Throw::default(), &[], [6])
            .ends_with("There is no table “the Weather table” to roll on here.")
    );
    let endless = rolled(&table("d6,Result\n1-6,Roll twice"), Throw::default(), &[], []);
    assert_eq!(endless.matches("`1d6` rolls").count(), 20);
    assert!(endless.ends_with("20 rolls at most."));
}

#[test]
fn a_download_holds_no_formula_and_nothing_that_would_become_a_date() {
    let csv = table("d6,1-2,2-1\n1-3,=SUM(A1),@x\n4-6,+1,\"a;=b\"").to_csv();
    assert_eq!(
        csv,
        "\u{feff}Title: Weather\r\nDie: 1d6\r\nd6,'1-2,'2-1\r\n1 to 3,'=SUM(A1),'@x\r\n4 to \
         6,'+1,\"a;=b\"\r\n"
    );
}

fn jumble() -> impl Strategy<Value = String> {
    let cell = "a|b c|é|1|2-3|4+|≤0|d6|Roll|1:2|=x|'=x|-|\"a,b\"|a;b|\"|x/y|Note: n|Die: \
         none|1d6 men|roll again||";
    let key =
        select(&["d6", "Roll \\ Odds", "≤0", "1", "2-3", "4+", "1-3", "4-6", "a", "b", ""][..]);
    let row = (key, prop::collection::vec(select(cell.split('|').collect::<Vec<_>>()), 0..3));
    prop::collection::vec(row.prop_map(|(key, cells)| format!("{key},{}\n", cells.join(","))), 1..5)
        .prop_map(|rows| rows.concat())
}

#[test]
fn a_download_uploads_as_the_same_table() {
    for file in [
        WEATHER,
        COMBAT,
        "Troops \\ d6,1-4,5-6\nLine,-,'=1\nGuard,1/2,''+2",
        "Terrain,Cost\nWood,2\nRoad,1/2",
        "≤0,a\n1+,b",
        "d6,a,b\n1-3,\n4+,a",
        "Die: none\nGun,Range\n6 pdr,10\n12 pdr,14",
    ] {
        assert_eq!(table(table(file).to_csv()), table(file), "{file}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_file_is_read_or_refused_and_what_is_read_can_be_rolled(file in prop_oneof![9 => jumble(), 1 => "(.|\n){0,60}"]) {
        let Ok(Reading { table, .. }) = reading(&file) else { return Ok(()) };
        let rolled = table.roll(Throw::default(), &[], &mut Dice::loaded([]), "test");
        prop_assert_eq!(rolled.is_ok(), table.die.is_some());
        prop_assert!(table.to_keep().is_ok(), "{}: {:?}", table.to_csv(), table.to_keep());
    }
}
