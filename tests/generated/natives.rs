//! The list of natives that a plugin can do without comes from the includes that declare them.

use std::fs;
use std::path::Path;

use crate::check;

const FOLDER: &str = "plugin_glue/scripting/include/navwise";
const OPENING: &str = "_SetNTVOptional()\n{\n";

fn declared_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.strip_prefix("native ")?.split([' ', '(']).nth(1))
}

#[test]
fn every_native_can_be_made_optional() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(FOLDER);
    let files =
        [folder.join("internal"), folder].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let files = files.map(|file| file.unwrap().path()).filter(|path| path.is_file());
    let texts: Vec<String> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    let mut names: Vec<&str> = texts.iter().flat_map(|text| declared_in(text)).collect();
    names.sort_unstable();
    let lines: Vec<String> =
        names.iter().map(|name| format!("\tMarkNativeAsOptional(\"{name}\");\n")).collect();
    check(&format!("{FOLDER}/extension.inc"), |committed| {
        let (head, _) = committed.split_once(OPENING).unwrap();
        format!("{head}{OPENING}{}}}\n#endif\n", lines.concat())
    });
}
