use super::*;

fn read(code: &str, files: &[(&str, &str)]) -> Result<(Scripts, Origin)> {
    let (mut scripts, origin) = (Scripts::default(), Origin::of_input("RunScriptCode", code).unwrap());
    let mut find = |_, name: &str| Ok(files.iter().find(|file| file.0 == name).map(|file| file.1.into()));
    scripts.add(origin.clone(), &Place { file: "m.pop".into(), line: 1 }, 1, &mut find)?;
    Ok((scripts, origin))
}

/// The targets that are certainly fired, and those that may be.
fn targets(code: &str, files: &[(&str, &str)]) -> [String; 2] {
    let (scripts, origin) = read(code, files).unwrap();
    let possible = scripts.iter().flat_map(|script| scripts.possible_fires(script)).collect();
    [scripts.certain_fires(&origin), possible]
        .map(|fires| fires.iter().map(|fire| fire.target.as_str()).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_literal_call_keeps_all_its_arguments() {
    let (scripts, origin) = read("::EntFire(`a`, `SetValue`,\n -2, 1.5, activator);", &[]).unwrap();
    let fire = Fire { target: "a".into(), input: "SetValue".into(), parameter: "-2".into(), delay: 1.5 };
    assert_eq!(scripts.certain_fires(&origin), [fire]);
    assert!(scripts.iter().all(Script::is_followed));
}

#[test]
fn only_a_call_outside_all_functions_and_conditions_is_certain() {
    for (code, certain, possible) in [
        ("F(a); F(b)\nF(c)", "a b c", ""),
        ("if (x) F(a)\nF(b)", "b", "a"),
        ("if (x)\n\n F(a);\nelse\n F(b)\nF(c)", "c", "a b"),
        ("if (x)\n{ F(a) }\nelse if (y) { F(b) } F(c)", "c", "a b"),
        ("function f()\n{\n F(a)\n return 1\n}\nF(b)", "b", "a"),
        ("foreach (x in y)\n if (x)\n  F(a)\nF(b)", "b", "a"),
        ("x &&\n F(a)\n::t <- { f = function() { F(b) } }\ni++\nF(c)", "c", "a b"),
        ("local f = @() F(a)\ntry F(b)\ncatch (e) F(c)\nF(d)", "d", "a b c"),
        ("F(a)\nif (done) return\nF(b)", "a", "b"),
        ("// F(a)\n# F(b)\n/* F(c)\n */ printl(`}`)\rF(d)", "d", ""),
    ] {
        let code = code
            .split("F(")
            .map(str::to_owned)
            .reduce(|start, rest| format!("{start}EntFire(`{}`, `Trigger`{}", &rest[..1], &rest[1..]));
        assert_eq!(targets(&code.clone().unwrap(), &[]), [certain, possible], "{code:?}");
    }
}

#[test]
fn an_included_file_is_as_certain_as_its_include_and_may_include_itself() {
    let files = [
        ("a.nut", "EntFire(\"one\", \"Trigger\")\nIncludeScript(\"lib/b\", getroottable())"),
        ("lib/b.nut", "IncludeScript(\"A.nut\")\nEntFire(\"two\", \"Trigger\")"),
    ];
    assert_eq!(targets("IncludeScript(`A`)\nEntFire(`three`, `Kill`)", &files), ["one two three", ""]);
    assert_eq!(targets("if (x) IncludeScript(`a`)", &files), ["", "one two"]);
}

#[test]
fn a_script_touches_only_what_it_names() {
    let code = "ClientPrint(null, 3, `greeting`)\nEntFire(`spawn_` + side, `Enable`)\nFind(null, `door*`)";
    let (scripts, _) = read(code, &[]).unwrap();
    let touched = ["Spawn_left", "door_a", "greeting", "spawnbot"].map(|name| scripts.may_touch(name));
    assert_eq!((touched, scripts.iter().all(Script::is_followed)), ([true, true, false, false], false));
    let lua = Code::read("-- 'old'\nents.FindByName('side'):Disable() --[[ \"gone\" ]]", Language::Lua);
    assert_eq!(lua.words, ["disable".to_owned(), "side".to_owned()].into());
}

#[test]
fn a_file_is_missed_unless_only_a_condition_in_another_file_asks_for_it() {
    let missing = |code, library| {
        let (scripts, _) = read(code, &[("a.nut", library)]).unwrap();
        scripts.first_missing().map(|script| script.origin.clone())
    };
    let gone = Some(Origin::File(Language::Squirrel, "gone.nut".into()));
    assert_eq!(missing("if (x) IncludeScript(`gone`)", ""), gone);
    assert_eq!(missing("IncludeScript(`a`)", "IncludeScript(\"gone\")"), gone);
    assert_eq!(missing("IncludeScript(`a`)", "try { IncludeScript(\"gone\") } catch (e) {}"), None);
}

#[test]
fn scripts_past_the_limits_are_refused() {
    let many: String =
        (0..=MAX_INCLUDED_FILES).map(|number| format!("IncludeScript(`{number}`)\n")).collect();
    assert!(read(&many, &[]).unwrap_err().to_string().contains("limit of 1024"));
    let large = " ".repeat(MAX_SCRIPT_BYTES);
    assert!(read("IncludeScript(`a`)", &[("a.nut", &large)]).unwrap_err().to_string().contains("16 MiB"));
}
