//! Opening from disk, and writing whole or not at all.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use navcircle_formats::{AtomicFile, ErrorKind, Options, open, write_atomically};

use crate::reading::{file, says};

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("formats-{name}"));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn a_file_is_replaced_only_on_commit() {
    let folder = empty_folder("commit");
    let path = folder.join("out.txt");
    write_atomically(&path, b"old").unwrap();
    let mut abandoned = AtomicFile::create(&path).unwrap();
    abandoned.write_all(&[0; 100_000]).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    write_atomically(&path, b"new").unwrap();
    drop(abandoned);
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_keeps_the_link() {
    let folder = empty_folder("link");
    fs::write(folder.join("real"), "old").unwrap();
    std::os::unix::fs::symlink("real", folder.join("link")).unwrap();
    write_atomically(folder.join("link"), b"new").unwrap();
    assert_eq!(fs::read(folder.join("real")).unwrap(), b"new");
}

#[test]
fn failures_name_the_file() {
    let folder = empty_folder("failures");
    let missing = folder.join("no/such.json");
    says(
        &write_atomically(&missing, b"").unwrap_err().to_string(),
        &["such.json", "cannot be written"],
    );
    assert!(write_atomically(&folder, b"").is_err());
    let error = open(&missing, &Options::default()).unwrap_err();
    assert_eq!((error.kind(), error.file()), (ErrorKind::Io, &*missing));
}

#[test]
fn references_are_followed_on_disk() {
    let folder = empty_folder("references");
    fs::write(folder.join("MAP.YAML"), crate::images::ros_yaml("")).unwrap();
    fs::create_dir(folder.join("scan.pgm")).unwrap();
    let opened = || open(folder.join("MAP.YAML"), &Options::default());
    says(&opened().unwrap_err().to_string(), &["scan.pgm", "MAP.YAML", "not a plain file"]);
    fs::remove_dir(folder.join("scan.pgm")).unwrap();
    fs::write(folder.join("scan.pgm"), "P2 2 1 255 255 0").unwrap();
    assert_eq!(opened().unwrap().bake().unwrap().floor_area(), 0.25);
}

#[test]
fn an_unknown_extension_is_told_by_its_content() {
    file("level.txt", crate::json::ROOM).has_area(79.0);
    file("level", crate::grids::MAP).has_area(8.0);
    file("level.txt", "Dear diary").is_refused(&["level.txt", ".tmx"]);
}

#[test]
fn options_are_checked() {
    let room = file("room.json", crate::json::ROOM);
    room.with("--tolerance", "0").is_refused(&["--tolerance"]);
    room.with("--simplify", "NaN").is_refused(&["--simplify"]);
    room.with("--blocked", "Water").is_refused(&["--blocked \"Water\" matches nothing"]);
    room.with("--level", "Cave").warns(&["--level has no effect"]);
}

#[test]
fn a_baked_map_opens_like_any_level() {
    let bytes = file("room.json", crate::json::ROOM).open().bake().unwrap().to_bytes();
    file("ROOM.NAVC", &bytes).has_area(79.0);
    file("room.navc", &bytes[..bytes.len() - 1]).is_refused(&["room.navc", "cannot be read"]);
}

#[test]
fn an_object_is_found_by_name_before_class() {
    let yard = r#"<svg viewBox="0 0 9 9"><rect id="floor" width="9" height="9"/>
        <rect id="Rat" class="Spawn" width="2" height="2"/>
        <rect id="Spawn" class="Hero" x="4" width="2" height="2"/></svg>"#;
    let opened = file("yard.svg", yard).open();
    let names = ["SPAWN", "hero", "rat", "cat"].map(|name| Some(&*opened.object(name)?.name));
    assert_eq!(names, [Some("Spawn"), Some("Spawn"), Some("Rat"), None]);
}

#[test]
fn an_error_says_which_fields_its_flags_are() {
    let error = file("a--level.svg", r#"<svg viewBox="0 0 9 9"/>"#).try_open().unwrap_err();
    let fields = "In code, --blocked is Options::blocked, --floor is Options::floor";
    assert_eq!(error.to_string(), format!("{error:#}\n{fields}"));
}

#[test]
fn a_kind_of_file_that_is_not_read_is_named() {
    for (name, content, kind) in [
        ("a.json", r#"{"ogmoVersion": "3.4.0", "layers": []}"#, "Ogmo"),
        (
            "a.json",
            r#"{"type": "Topology", "arcs": [], "objects": {"a": {"coordinates": []}}}"#,
            "TopoJSON",
        ),
        ("package.json", r#"{"name": "game", "walls": 4}"#, "\"name\", \"walls\""),
        ("a.json", "[1, 2]", "this kind of JSON"),
        ("a.json", r#"{"type": "tileset", "tilewidth": 8, "tilecount": 1}"#, "\"tileset\""),
        ("a.tsx", "<tileset/>", "tileset"),
        ("a.GIF", "GIF89a", "save it as PNG"),
        ("a.world", "<sdf><world/></sdf>", "Gazebo"),
        ("a.mesh", "mesh\n4\n", "version 2 or 3"),
    ] {
        let error = file(name, content).try_open().unwrap_err();
        says(&error.to_string(), &[kind]);
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
    }
}

#[test]
fn messages_hold_no_text_that_is_meant_for_programmers() {
    file("a.svg", r#"<svg><g id="दीवारें"/></svg>"#).is_refused(&["\"दीवारें\""]);
    file("a.ldtk", r#"{"levels": [7]}"#).is_refused(&["expected an object"]);
    file("a.ldtk", r#"{"pxWid": "wide"}"#).is_refused(&["expected a whole number"]);
    let mut damaged = crate::images::masks().swap_remove(0);
    damaged[30] ^= 1;
    assert_eq!(
        file("a.png", damaged).try_open().unwrap_err().to_string(),
        "a.png: the PNG is damaged or cut off"
    );
}

#[test]
fn letters_that_are_not_utf8_change_no_floor_and_are_named() {
    let plan = file("a.svg", b"<svg viewBox='0 0 9 9'><path id='walls' d='M0 0H9V1H0z'/><path id='T\xfcr' d='M1 5H2'/></svg>");
    plan.has_area(72.0);
    plan.warns(&["save it as UTF-8"]);
    plan.with("--blocked", "Tür").is_refused(&["save it as UTF-8"]);
}

#[cfg(unix)]
#[test]
fn a_file_has_no_name_until_it_is_whole_and_then_the_usual_permissions() {
    let folder = empty_folder("nameless");
    let mut file = AtomicFile::create(folder.join("new")).unwrap();
    file.write_all(&[0; 100_000]).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    file.commit().unwrap();
    fs::write(folder.join("plain"), "").unwrap();
    let [new, plain] = ["new", "plain"].map(|name| fs::metadata(folder.join(name)).unwrap());
    assert_eq!((new.len(), new.permissions()), (100_000, plain.permissions()));
}
