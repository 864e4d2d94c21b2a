//! The edits of a mesh as a VScript, for a TF2 server that cannot change its files.

use std::collections::BTreeSet;

use anyhow::Result;
use navwise_core::Mesh;
use navwise_core::nav::{Edit, facing_side};

const HEAD: &str = "\
// Written by `navwise mend`. It edits the loaded mesh, until the game next loads one. It is safe to run twice.
// Put it in tf/scripts/vscripts, and run it with `script_execute NAME` or a RunScriptFile input once the map is up.
";

const BODY: &str = r#"
foreach (entry in centers) {
	local area = NavMesh.GetNavAreaByID(entry[0])
	if (area == null || (area.GetCenter() - Vector(entry[1], entry[2], entry[3])).Length() > 2) {
		printl("navwise: this script was written for another mesh, so it changes nothing")
		return
	}
}
foreach (edit in edits) {
	local from = NavMesh.GetNavAreaByID(edit[0])
	local to = NavMesh.GetNavAreaByID(edit[1])
	if (edit[2] == null)
		from.Disconnect(to)
	else
		from.ConnectTo(to, edit[2])
}
"#;

/// The script holds only numbers from the mesh. `mesh` is the one before the edits.
pub(super) fn write(mesh: &Mesh, edits: &[Edit]) -> Result<String> {
    let mut text =
        format!("{HEAD}\n// From, to, and the side of a new link; null cuts the link.\nlocal edits = [\n");
    for &edit in edits {
        let (from, to) = edit.areas();
        let side = match edit {
            Edit::Cut(..) => "null".into(),
            Edit::Link(..) => (facing_side(mesh.area(from)?.quad(), mesh.area(to)?.quad()) as u8).to_string(),
        };
        text += &format!("\t[{from}, {to}, {side}],\n");
    }
    text += "]\n// Each area's id and centre, which tell whether the server has the same mesh.\nlocal centers = [\n";
    for id in edits.iter().flat_map(|edit| <[_; 2]>::from(edit.areas())).collect::<BTreeSet<_>>() {
        let [x, y, z] = mesh.area(id)?.center().to_array();
        text += &format!("\t[{id}, {x:.1}, {y:.1}, {z:.1}],\n");
    }
    Ok(text + "]\n" + BODY)
}
