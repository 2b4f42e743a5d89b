//! Tables, as text and as workbooks.

use std::io::{Cursor, Read, Write};
use std::path::PathBuf;

use adjutant::internals::games::Catalogue;
use adjutant::internals::tables::{ReadOptions, Reading, Table, Throw};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Target, dice, files, path, texts, typed};

/// It parts the files of an unpacked workbook.
const JOINT: &str = "\n\u{1}";

/// An input's first line is `name|row|column`, and the rest is the file.
pub fn text() -> Target {
    let catalogue = Catalogue::built_in().unwrap();
    let built_in = catalogue.tables().unwrap().iter();
    let built_in = built_in.map(|(_, table)| format!("a.csv|3|1\n{}", table.to_csv()));
    let sample = |path: PathBuf| {
        let (ending, file) = (path.extension().unwrap(), std::fs::read(&path).unwrap());
        format!("a.{}|3|woods 120%\n{}", ending.display(), String::from_utf8_lossy(&file))
    };
    let endings = [".csv", ".tsv", ".txt", ".md", ".json"];
    let own = ["books", "reported"].map(|it| files(&path("tests/tables").join(it), &endings));
    let take = |input: &[u8]| {
        let mut parts = input.splitn(2, |&byte| byte == b'\n');
        let head = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let mut head = head.split('|');
        let [name, row, column] = [(); 3].map(|()| head.next().unwrap_or_default());
        use_table(name, parts.next().unwrap_or_default(), row, column)
    };
    Target {
        samples: built_in.chain(own.concat().into_iter().map(sample)).collect(),
        manual: texts("docs", &["tables.md"]),
        take: Box::new(take),
    }
}

/// A change to a zip's bytes only spoils its checksum, so an input is the parts inside one.
pub fn workbooks() -> Target {
    let samples = files(&path("tests/tables"), &[".xlsx", ".ods"]).into_iter().map(unpacked);
    let take = |parts: &str| {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (name, text) in parts.split(JOINT).filter_map(|part| part.split_once('\n')) {
            if writer.start_file(name, stored).is_ok() {
                writer.write_all(text.as_bytes()).unwrap();
            }
        }
        writer.finish().is_ok_and(|file| use_table("a", file.get_ref(), "3", "1"))
    };
    Target { samples: samples.collect(), manual: String::new(), take: typed(take) }
}

fn unpacked(workbook: PathBuf) -> String {
    let mut archive = ZipArchive::new(std::fs::File::open(workbook).unwrap()).unwrap();
    let count = archive.len();
    let part = |index| {
        let mut part = archive.by_index(index).unwrap();
        let mut text = format!("{}\n", part.name().unwrap());
        part.read_to_string(&mut text).unwrap();
        text
    };
    // A theme is long, and is never read.
    let parts: Vec<_> = (0..count).map(part).filter(|it| !it.starts_with("xl/theme")).collect();
    parts.join(JOINT)
}

/// Reads a table's file, stores it and uses it.
fn use_table(file_name: &str, file: &[u8], row: &str, column: &str) -> bool {
    let given = ReadOptions { file_name: file_name.into(), ..ReadOptions::default() };
    let Ok(Reading { table, .. }) = Table::read(file, &given) else { return false };
    let Ok(kept) = table.to_keep() else { return false };
    assert_eq!(Table::from_kept(&kept).unwrap().cells, table.cells);
    let several = Throw { times: 3, unique: true, under: Some(column), ..Throw::default() };
    for throw in [Throw::default(), several] {
        drop(table.roll(throw, &[], &mut dice(), ""));
    }
    for column in [column, "14 v 4"] {
        drop(table.look_up(Some(row), Some(column), -1));
    }
    !table.listing().is_empty()
}
